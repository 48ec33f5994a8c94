"""Networks, their heads, and the checkpoint format."""
