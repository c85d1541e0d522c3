"""A module for each view, with `example(settings)` and `scene(text, settings)`."""
