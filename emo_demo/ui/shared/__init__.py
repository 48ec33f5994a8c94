"""What several pages draw or keep. The pages import this package, and never each other."""
