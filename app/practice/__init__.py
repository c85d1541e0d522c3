"""Practice: single questions, review, progress and shared links."""
