"""Every command and button, with who may use it and where. Menus list commands in this order."""

from functools import partial

from bot.commands import (
    admin,
    anyone,
    correcting,
    lessons,
    owner,
    plain_words,
    reading,
    rider,
    riding,
    teacher,
)
from bot.commands.requests import Audience, Lookup, Route
from bot.wording.notes import Action

_admin = partial(Route, audience=Audience.ADMIN, lookup=Lookup.THIS_GROUP)
_admin_anywhere = partial(Route, audience=Audience.ADMIN, lookup=Lookup.ALL_GROUPS)
_teacher = partial(Route, audience=Audience.TEACHER, lookup=Lookup.ALL_GROUPS)
_owner = partial(Route, audience=Audience.OWNER)

IN_PRIVATE = {
    "start": Route(anyone.start, lookup=Lookup.ALL_GROUPS, changes_menus=True),
    "subscribe": Route(rider.subscribe, lookup=Lookup.ALL_GROUPS),
    "rides": Route(plain_words.rides, lookup=Lookup.GROUPS_WITH_RIDES),
    "subscriptions": Route(rider.list_subscriptions),
    "unsubscribe": Route(rider.unsubscribe),
    "pause": Route(rider.pause, lookup=Lookup.GROUPS_WITH_RIDES),
    "stop": Route(rider.stop),
    "quiet": Route(rider.quiet),
    "fix": Route(correcting.fix),
    "split": Route(riding.split),
    "classify": Route(reading.classify_in_private, lookup=Lookup.GROUPS_WITH_RIDES),
    "language": Route(anyone.language),
    "help": Route(anyone.show_help, lookup=Lookup.ALL_GROUPS, changes_menus=True),
    "privacy": Route(anyone.privacy),
    "forget": Route(anyone.ask_to_forget),
    "places": _admin_anywhere(admin.places),
    "ignore": _admin_anywhere(admin.ignore),
    "stats": _admin_anywhere(admin.stats),
    "teach": _teacher(lessons.teach),
    "review": _owner(teacher.review),
    "retrain": _owner(teacher.retrain, changes_models=True),
    "models": _owner(teacher.list_models),
    "rollback": _owner(teacher.roll_back, changes_models=True),
    "groups": _owner(owner.list_groups),
    "status": _owner(owner.status),
    "handover": _owner(owner.hand_over),
}

IN_GROUP = {
    "start": Route(admin.start, lookup=Lookup.THIS_GROUP),
    "rides": Route(riding.open_rides_here, lookup=Lookup.THIS_GROUP),
    "fix": Route(correcting.fix, lookup=Lookup.THIS_GROUP),
    "split": Route(riding.split),
    "classify": Route(reading.classify_in_group),
    "help": Route(anyone.show_help, lookup=Lookup.THIS_GROUP),
    "privacy": Route(anyone.privacy),
    "taxi": _admin(correcting.mark_taxi),
    "nottaxi": _admin(correcting.mark_other),
    "places": _admin(admin.places),
    "ignore": _admin(admin.ignore),
    "stats": _admin(admin.stats),
    "language": _admin(admin.language),
}

PRIVATE_TEXT = Route(plain_words.answer, lookup=Lookup.ALL_GROUPS)
PRIVATE_FILE = _owner(teacher.take_file)

_of_ride = partial(Route, lookup=Lookup.RIDES_GROUP)

BUTTONS_IN_GROUP = {
    Action.CLOSE: _of_ride(riding.close),
    Action.CANCEL: _of_ride(riding.cancel),
    Action.ANSWER: _of_ride(riding.answer),
    Action.WITHDRAW: _of_ride(riding.withdraw),
    Action.STATS: IN_GROUP["stats"],
}
BUTTONS_IN_PRIVATE = BUTTONS_IN_GROUP | {
    Action.JOIN: _of_ride(riding.join),
    Action.LEAVE: _of_ride(riding.leave),
    Action.PARTY: _of_ride(riding.show_party),
    Action.REOPEN: _of_ride(riding.undo),
    Action.SEND_FARE: Route(riding.send_fare),
    Action.STOP: Route(rider.stop_from_alert),
    Action.SUBSCRIBE: IN_PRIVATE["subscribe"],
    Action.SHOW: Route(rider.show_subscription, lookup=Lookup.GROUPS_WITH_RIDES),
    Action.ONCE: Route(rider.set_once, lookup=Lookup.GROUPS_WITH_RIDES),
    Action.BOTH_WAYS: Route(rider.set_both_ways, lookup=Lookup.GROUPS_WITH_RIDES),
    Action.DROP: Route(rider.drop),
    Action.DROP_ALL: Route(rider.drop_all),
    Action.DROP_BATCH: Route(rider.drop_batch),
    Action.INSTEAD: Route(rider.take_up_instead, lookup=Lookup.ALL_GROUPS),
    Action.PAUSE: Route(rider.set_pause, lookup=Lookup.GROUPS_WITH_RIDES),
    Action.WATCH: Route(reading.watch, lookup=Lookup.ALL_GROUPS),
    Action.TAKE_UP: Route(rider.take_up, lookup=Lookup.ALL_GROUPS),
    Action.GIVE: Route(reading.give),
    Action.QUIET: Route(rider.set_usual_quiet),
    Action.LANGUAGE: Route(anyone.set_language),
    Action.FORGET: Route(anyone.forget, changes_models=True, erases=True),
    Action.PLACES: IN_PRIVATE["places"],
    Action.IGNORE: IN_PRIVATE["ignore"],
    Action.STATS: IN_PRIVATE["stats"],
    Action.LESSON: _teacher(lessons.show_line),
    Action.MARK: _teacher(lessons.mark_word),
    Action.LESSONS: _teacher(lessons.confirm_line),
    Action.NO_PLACE: _teacher(lessons.unmark_place),
    Action.DROP_LESSON: _teacher(lessons.take_out),
    Action.ACCEPT: _owner(teacher.decide),
    Action.TAKE_BACK: _owner(teacher.take_back),
    Action.USE_MODEL: _owner(teacher.use_model, changes_models=True),
    Action.SERVE: _owner(owner.set_served),
}
