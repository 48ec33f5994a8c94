"""The questions that checkpoints answer. `declared.py` lists them, and all else draws on it."""
