"""Marking a trace from the student's own frontier, and recognising a wrong method in it."""
