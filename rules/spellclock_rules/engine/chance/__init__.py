"""Dice, and the formulas that roll them."""
