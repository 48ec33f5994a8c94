"""The stated limits on input."""

MAX_TURNS = 3
MAX_TURN_CHARACTERS = 20_000
