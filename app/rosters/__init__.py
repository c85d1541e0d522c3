"""Reading class lists, and bringing them into a course."""
