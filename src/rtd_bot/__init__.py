"""A referee for play-by-post games."""
