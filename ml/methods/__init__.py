"""The published methods, and the rules that need no training."""
