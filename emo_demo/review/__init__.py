"""A scored file with its corrections: all that the Files page and `batch` work out."""
