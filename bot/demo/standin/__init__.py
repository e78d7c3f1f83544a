"""A stand-in for the Bot API: a real HTTP server on loopback, with people and groups to play.

async with StandIn() as telegram:
    haneul = telegram.person("하늘")
    haneul.say("/start")
    ...  # point a bot at telegram.url, with telegram.token
    print(haneul.inbox[-1].text)
"""

from bot.demo.standin.faults import Fault
from bot.demo.standin.groups import Group
from bot.demo.standin.keyboards import Button
from bot.demo.standin.markup import Entity
from bot.demo.standin.messages import Message
from bot.demo.standin.people import Person, Tap
from bot.demo.standin.server import Refusal, StandIn

__all__ = ["Button", "Entity", "Fault", "Group", "Message", "Person", "Refusal", "StandIn", "Tap"]
