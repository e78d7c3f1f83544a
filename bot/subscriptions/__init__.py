"""What riders want to hear of, and when they want quiet."""
