"""Where the server is reached, and whom it answers."""
