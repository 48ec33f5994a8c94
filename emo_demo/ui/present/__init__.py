"""The Present page: its slides, their editor, and the HTML export."""
