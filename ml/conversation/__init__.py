"""Following rides through a chat. Nothing here does I/O or reads a clock.

`board.Board.hear` is the way in: it shows a turn to the follower, and returns the rides that it changed.
"""
