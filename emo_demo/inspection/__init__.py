"""Whether a reading is right, suites, comparisons and word importance."""
