"""Fights: the order of turns, reactions and attacks."""
