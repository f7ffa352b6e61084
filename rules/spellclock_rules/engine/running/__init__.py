"""Running steps: the agenda, and whatever interrupts it or waits behind it."""
