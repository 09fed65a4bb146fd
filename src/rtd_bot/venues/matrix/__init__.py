"""A Matrix room as a venue.

The homeserver is the record. A game remembers only which posts it knows, and after a restart, a gap or a rejoin the
room is read backwards until all of them have been seen again. There is no sync token to lose or to store too early.
"""
