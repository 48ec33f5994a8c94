"""Pages and charts. The only package that imports Streamlit."""
