"""Exam sheets and their keys as PDF. This knows neither the web nor the database."""
