"""The stated limits on input."""

MAX_TURNS = 3
MAX_TURN_CHARACTERS = 20_000

# `.streamlit/config.toml` has it too. Streamlit's page counts 50,000,000, except on Windows.
MAX_UPLOAD_BYTES = 50 * 1024 * 1024
MAX_UPLOAD_ROWS = 200_000

MAX_API_ITEMS = 1_000
MAX_API_BYTES = 2 * 1024 * 1024
