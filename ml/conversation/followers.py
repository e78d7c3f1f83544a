"""Which follower serves beside a reader."""

from functools import cache
from pathlib import Path

from ml.conversation.plain import PlainFollower
from ml.conversation.scene import Follower
from ml.types import Model

SHIPPED = Path(__file__).with_name("pretrained")


def follower_for(reader: Model) -> Follower:
    """The learnt follower serves beside any learnt reader. Beside the rules, nothing learnt runs."""
    return PlainFollower() if reader.version == "rules" else _shipped()


@cache
def _shipped() -> Follower:
    from ml.conversation.learnt.follower import LearntFollower
    from ml.models import folder

    return LearntFollower(folder.read(SHIPPED))
