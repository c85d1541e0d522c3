"""Courses and their people."""
