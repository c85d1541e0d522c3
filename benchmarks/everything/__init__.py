"""Every page and every command, on a small course and on a large one, the slowest first."""
