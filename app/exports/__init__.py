"""Scores as spreadsheets, and as files that an LMS accepts."""
