"""The parts of the Files page."""
