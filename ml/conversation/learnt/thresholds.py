"""How sure the follower must be. A mistake that costs more needs more certainty.

They are chosen on dev-conversations.jsonl and tune-conversations.jsonl, in benchmarks/data, and then raised
until real everyday lines seldom change a ride.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    offer: float = 0.4
    """For words that the reader takes for no post."""
    post: float = 0.05
    """For words that it takes for one."""
    own_post: float = 0.5
    """The same, where they may be about a ride that their writer has."""
    hint: float = 0.002
    """The reader's score under which words alone make no ride. A group's corrections act through it."""
    heed: float = 0.05
    """The reader's score from which words need not pass the gate."""
    gate: float = 0.5
    """The gate's log-odds."""
    chatter: float = -1.0
    """Under this, another's earlier turn is passed over, so that a busy group reads like a quiet one."""
    text: float = -5.0
    """The network's log-odds for the words alone."""
    ending: float = 0.8
    cancel: float = 0.6
    """Of an ending's chance. Under this it closes the ride, which tells no one to stay at home."""
    reopen: float = 0.7
    change: float = 0.55
    value: float = 0.5
    first_value: float = 0.3
    """For a field that was empty."""
    place: float = 0.7
    """For an end of a ride that is there already. Any lone noun looks a little like one."""
    unsaid_value: float = 0.8
    """For a time or place that only another ride gives, as in "같은 시간"."""
    unclear: float = 0.7
    """Summed over the writer's rides."""
    aside: float = 0.9
    """To overrule one of the guide's phrases, said after its writer has turned to other talk."""
    ask: float = 0.4
    leave: float = 0.6
    plain_party: float = 0.1
    """For either, in the plain words of words.toml."""
