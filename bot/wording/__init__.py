"""Everything that the bot says, in Korean and English. Users' text is escaped here and nowhere else."""
