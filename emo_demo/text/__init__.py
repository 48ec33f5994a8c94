"""From typed text to tokens, and from tokens to the numbers that a network reads."""
