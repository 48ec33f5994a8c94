"""One script for each page, which lays out that page's parts."""
