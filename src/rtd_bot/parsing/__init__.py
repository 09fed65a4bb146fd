"""Spans into orders: tags, marked prose, applications and rosters."""
