"""A table's cursors. They rise with the time and not with the commits, so a player cannot count hidden commits."""

import time

LEAD_STEP = 15 * 24 * 3600 * 10**6
"""Longer than the pause between two evenings, so that a table opens with the lead that it had before."""


class Cursors:
    """They are the wall time in microseconds. If the system's clock goes back, they run on ahead of it."""

    def __init__(self) -> None:
        self._last = self._opened = 0
        self._offset = -(2**62)
        """From the monotonic clock. It never falls."""

    def next(self) -> int:
        """After every one so far, and before all to come."""
        wall, steady = time.time_ns() // 1000, time.perf_counter_ns() // 1000
        if wall - steady > self._offset:
            self._offset = wall - steady
        self._last = max(steady + self._offset, self._last + 1)
        return self._last

    def resume_after(self, stored: int) -> None:
        """Going on straight from `stored` would date a hidden commit, so the lead is a whole number of steps."""
        wall, steady = time.time_ns() // 1000, time.perf_counter_ns() // 1000
        if stored > self._last and stored >= wall:
            self._offset = max(self._offset, wall + ((stored - wall) // LEAD_STEP + 1) * LEAD_STEP - steady)
        self._opened = self.next()

    def checked(self, since: int | None) -> int | None:
        """A client's cursor. One from the future was given before the table opened, by a clock that was ahead."""
        return self._opened if since is not None and since > self.next() else since
