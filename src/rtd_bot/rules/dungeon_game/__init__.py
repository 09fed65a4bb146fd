"""The Dungeon Game sub-systems. Each is one module, off until it is switched on, and works with either rule set."""

GROUP = "Dungeon Game"
