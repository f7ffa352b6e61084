"""The clock, and what takes time."""
