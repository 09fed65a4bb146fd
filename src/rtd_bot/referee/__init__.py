"""Joins play, a venue and the store. The command line and the desk are thin fronts on it."""
