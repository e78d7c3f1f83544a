"""Rides: storing what the conversation says of them, alerts, parties and the group's board."""
