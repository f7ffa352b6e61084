"""Foundry VTT actors of the systems pf1 and D35E."""
