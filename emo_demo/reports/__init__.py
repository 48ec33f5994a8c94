"""Findings and checks as HTML and as files to send, for the pages and the command alike."""
