"""Ways to examine a model, built on `Analyzer` alone."""
