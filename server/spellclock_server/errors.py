"""Failures that are the operator's to fix."""


class FatalError(Exception):
    """The program cannot go on. The message is one line that says why."""
