"""Groups and people: approval, owners, membership, a group's own words, and statistics."""
