"""The table of commands and buttons, and their thin handlers by audience."""
