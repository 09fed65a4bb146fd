"""The GM's desk: a local page that is a thin front on the referee."""
