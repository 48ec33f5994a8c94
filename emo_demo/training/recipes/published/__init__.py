"""The five published systems. `run.py`, `rows.py` and `vectors.py` are what they share."""
