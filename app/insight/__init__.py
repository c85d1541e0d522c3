"""What an assessment's results say about the class, and about its tasks."""
