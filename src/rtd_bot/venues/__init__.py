"""Where a game is played: a transcript, a forum thread or a Matrix room."""
