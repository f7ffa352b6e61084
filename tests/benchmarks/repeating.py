"""Times work that may take a millisecond or several seconds."""

import statistics
import time

from .measures import seconds_of


def median_wait(work, runs, seconds):
    """In seconds. It runs once at least, and begins no further run when `seconds` are up."""
    took, end = [], time.perf_counter() + seconds
    while not took or (len(took) < runs and time.perf_counter() < end):
        took.append(seconds_of(work))
    return statistics.median(took)
