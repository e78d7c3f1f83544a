"""A poster's later words, read by patterns."""
