"""A course's marks: the gradebook, and changing what is in it."""
