"""A scored file's answers: which conversations went bad, about what, where, and since when."""
