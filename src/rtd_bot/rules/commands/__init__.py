"""The GM's commands. Each is one function under `@command`, which also holds its help and examples."""
