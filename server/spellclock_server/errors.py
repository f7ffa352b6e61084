"""Failures that are the operator's to mend."""


class FatalError(Exception):
    """The program cannot go on. The message is one line that says why."""
