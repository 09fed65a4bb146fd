"""What each verb does. A verb is a row in `game.verbs` and one `Deed` here, or in the module of its sub-system."""
