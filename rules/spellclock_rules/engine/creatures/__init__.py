"""A creature's coming and going, its wounds, and the numbers that follow from its effects."""
