"""The one error that is meant for people."""


class Refusal(Exception):
    """What was asked is not done, and nothing has changed. The message says why."""
