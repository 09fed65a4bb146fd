"""Forum threads, live or as saved pages. What one engine does differently is a file in `engines`."""
