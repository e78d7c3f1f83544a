"""What people ask of the bot in private.

`words` splits a message, and the learnt `model` tells its intent and each word's role. `mentions` joins the
words into places and times, `gazetteer` checks the places, `days` and `hours` work out the times, and
`interpreting` puts the wishes together, a trip at a time. `asking.Said` is the way in. `corpus`, `augment`
and `training` make the model.
"""
