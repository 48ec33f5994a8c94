"""Reading tables and chat logs, and writing results."""
