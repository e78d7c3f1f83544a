"""The learnt follower.

Past the `gate`, `wording` takes a message apart, `context` picks the turns and rides to hold it against,
`facts` says how it stands to each, and `candidates` lists the values that it could give a field.
The `network` scores them, and `follower` acts on the scores that pass its `thresholds`.
"""
