"""Following rides through a chat."""
