"""Posts in, rounds out. Pure: `replay` and the referee run the same code."""
