"""The demo course: invented people, whose simulated answers are marked by the real grader."""
