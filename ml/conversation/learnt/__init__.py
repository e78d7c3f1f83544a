"""The learnt follower.

`wording` takes a message apart, `facts` says how it stands to each ride, and `candidates` lists the values
that it could give a field. The `network` scores them, and `follower` acts on the scores. `lessons` and
`training` teach it.
"""
