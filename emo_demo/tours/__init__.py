"""Tours of examples for the Present page: their file format, expectations and masking."""
