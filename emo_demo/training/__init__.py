"""Corpora, vectors, recipes and the one trainer. The app never imports this package."""
