"""Readers for the public corpora. Each takes its folder and a split, and returns examples."""
