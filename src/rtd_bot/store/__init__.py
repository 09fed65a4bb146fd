"""Games on disk: one folder each, in TinyDB files that are replaced whole."""
