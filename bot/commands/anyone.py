"""Commands that anyone may use."""

from dataclasses import replace

from bot.commands.requests import Request
from bot.groups import approval, members, owners
from bot.retraining.models import RULES
from bot.wording import general as say
from bot.wording import help as say_in_help
from bot.wording import owners as say_to_owner
from bot.wording.notes import ENGLISH, KOREAN, Farewell, Note, note
from db import people as stored_people
from db.records import Group
from ml.requests import arguments


def start(request: Request) -> Note:
    work, language = request.work, request.language
    is_claim = request.argument.startswith(owners.LINK_PREFIX)
    if is_claim:
        owners.claim(work, request.user_id, request.argument)
    if owners.is_owner(work, request.user_id):
        approval.show_waiting_to(work, request.user_id, language)
    if is_claim:
        return note(
            say_to_owner.NOW_OWNER(language),
            rows=[[say_to_owner.add_to_group(language, work.identity.username)]],
        )
    return say.welcome(language)


def show_help(request: Request) -> Note:
    work, language, is_admin = request.work, request.language, bool(request.admin_of)
    if isinstance(request.place, Group):
        return say_in_help.in_group(language, work.identity.username, is_admin=is_admin)
    return say_in_help.in_private(
        language,
        reads_plain_words=work.settings.model != RULES,
        is_admin=is_admin,
        is_owner=owners.is_owner(work, request.user_id),
    )


def privacy(request: Request) -> Note:
    return note(say.PRIVACY(request.language))


def language(request: Request) -> Note:
    chosen = arguments.language(request.argument)
    return _speak(request, chosen) if chosen else say.language_question()


def set_language(request: Request) -> Note:
    return _speak(request, KOREAN if request.on else ENGLISH)


def _speak(request: Request, chosen: str) -> Note:
    stored_people.save(request.work.tx, replace(request.person, language=chosen, chose_language=True))
    return note(say.LANGUAGE_SET(chosen))


def ask_to_forget(request: Request) -> Note:
    return say.forget_question(request.language)


def forget(request: Request) -> Note:
    work, language = request.work, request.language
    if not request.on:
        return note(say.NOT_FORGOTTEN(language))
    members.forget(work, request.user_id)
    still_owner = say.STILL_OWNER(language) if owners.is_owner(work, request.user_id) else ""
    return Farewell(note(say.FORGOTTEN(language), still_owner).html)
