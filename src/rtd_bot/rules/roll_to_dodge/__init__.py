"""Roll to Dodge: one die, five tables and hit points."""
