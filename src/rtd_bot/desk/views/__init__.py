"""What each page shows, worked out from the game so that the templates only lay it out."""
