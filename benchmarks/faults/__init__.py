"""The fault run: real `taxipot run` processes, killed and failed at random, and checked against a record."""
