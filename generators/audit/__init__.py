"""The audit: simulated students answer generated questions, and their marks are measured."""
