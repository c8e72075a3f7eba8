"""What a student need not open: checking input, writing results, and other chores."""
