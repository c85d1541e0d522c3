"""The puzzles and game trees that questions are set on."""
