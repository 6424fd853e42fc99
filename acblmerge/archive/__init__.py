"""A club's `games/` folder: the originals, and what the director decided about them."""
