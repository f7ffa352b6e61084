"""Where creatures and areas are, and what reaches them."""
