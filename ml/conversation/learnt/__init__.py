"""The learnt follower.

Past the `gate`, `wording` takes a message apart, `facts` says how it stands to each ride, and `candidates`
lists the values that it could give a field. The `network` scores them, and `follower` acts on the scores.
To teach it, `training_set` gathers real and `synthetic` lessons, and `training` fits the network to them.
"""
