"""Check what the stand-in accepts and returns against a description of the Bot API.

    python -m benchmarks.conformance path/to/api.json

The description is the JSON of PaulSonOfLars/telegram-bot-api-spec. It gives names and types; limits and
the wording of errors are not in it, and are not checked here.
"""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import typer

from bot.demo.standin import StandIn
from bot.demo.standin.methods import METHODS
from bot.demo.standin.protocol import Json

ARRAY = "Array of "
PRIMITIVES = {"Boolean": bool, "Float": float, "Integer": int, "String": str}
UPDATE_KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]


class Spec:
    def __init__(self, path: Path) -> None:
        description = json.loads(path.read_text(encoding="utf-8"))
        self.version, self.methods, self.types = (description[key] for key in ("version", "methods", "types"))

    def mismatches(self, value: Any, types: list[str], where: str) -> list[str]:
        """Nothing if the value fits one of the types, else what keeps it from the nearest."""
        return min((list(self._mismatches(value, name, where)) for name in types), key=len)

    def _mismatches(self, value: Any, name: str, where: str) -> Iterator[str]:
        if name.startswith(ARRAY) and isinstance(value, list):
            for item in value:
                yield from self.mismatches(item, [name.removeprefix(ARRAY)], f"{where}[]")
        elif subtypes := self.types.get(name, {}).get("subtypes"):
            yield from self.mismatches(value, subtypes, where)
        elif name in self.types and isinstance(value, dict):
            yield from self.field_mismatches(value, self.types[name], where)
        elif type(value) is not PRIMITIVES.get(name):
            yield f"{where}: {value!r} is not {name}"

    def field_mismatches(self, value: Json, described: Json, where: str) -> Iterator[str]:
        fields = {entry["name"]: entry for entry in described.get("fields", [])}
        for name in value.keys() - fields.keys():
            yield f"{where}.{name}: not in {described['name']}"
        for name, entry in fields.items():
            if name in value:
                yield from self.mismatches(value[name], entry["types"], f"{where}.{name}")
                if 'always "' in entry["description"] and f'"{value[name]}"' not in entry["description"]:
                    yield f"{where}.{name}: {value[name]!r} is not that of {described['name']}"
            elif entry["required"]:
                yield f"{where}.{name}: missing from {described['name']}"


@dataclass
class Probe:
    """Calls the stand-in, and notes where a call or its answer departs from the description."""

    spec: Spec
    telegram: StandIn
    session: aiohttp.ClientSession
    problems: list[str] = field(default_factory=list)
    tried: set[tuple[str, str]] = field(default_factory=set)

    async def call(self, method: str, **parameters: object) -> Any:
        described = self.spec.methods[method]
        self.tried |= {(method, name) for name in parameters}
        self.problems += self.spec.field_mismatches(parameters, described, method)
        for name in (entry["name"] for entry in described.get("fields", []) if entry["required"]):
            if (await self._post(method, {k: v for k, v in parameters.items() if k != name}))["ok"]:
                self.problems.append(f"{method}: accepted without {name}")
        answer = await self._post(method, parameters)
        if not answer["ok"]:
            raise SystemExit(f"{method} was refused: {answer['description']}")
        self.problems += self.spec.mismatches(answer["result"], described["returns"], f"{method}()")
        return answer["result"]

    async def _post(self, method: str, parameters: Json) -> Any:
        form = {
            name: value if isinstance(value, str) else json.dumps(value) for name, value in parameters.items()
        }
        async with self.session.post(f"/bot{self.telegram.token}/{method}", data=form) as response:
            return await response.json()

    def untried(self) -> Iterator[str]:
        """Every method and parameter that the stand-in accepts must have been put to the test."""
        for method, model in METHODS.items():
            if not self.telegram.calls[method]:
                yield f"{method}: never called"
            yield from (
                f"{method}.{name}: never sent"
                for name in model.model_fields
                if (method, name) not in self.tried
            )


async def play_every_update(probe: Probe) -> int:
    telegram = probe.telegram
    await probe.call("getUpdates", allowed_updates=UPDATE_KINDS)
    haneul, bada = telegram.person("하늘", username="haneul"), telegram.person("바다", language=None)
    forum = telegram.group("택시방", admins=[haneul], forum=True)
    forum.add_bot(by=haneul)
    forum.join(bada, admin=True)
    post = bada.say("6시 대전역", forum, topic=forum.open_topic("택시"))
    bada.edit(post, "7시 대전역")
    haneul.say("/taxi", forum, reply_to=post, anonymous=True)
    haneul.say("/rides", forum, form="caption")
    haneul.say("6시 대전역\n두 분", forum, form="rich")
    haneul.say("6시 대전역", forwarded=True)
    haneul.upload("a.csv", b"text", caption="/teach")
    haneul.block()
    haneul.unblock()
    forum.restrict(bada, by=haneul)
    forum.leave(bada)
    forum.remove_bot(by=haneul)
    basic = telegram.group("작은 방", admins=[haneul], basic=True)
    basic.add_bot(by=haneul, admin=False)
    basic.become_supergroup()
    return len(await probe.call("getUpdates", offset=0, limit=100, timeout=1))


async def call_every_method(probe: Probe) -> None:
    telegram, call = probe.telegram, probe.call
    person = telegram.person("구름")
    group = telegram.group("택시방", admins=[person], forum=True)
    group.add_bot(by=person)
    topic = group.open_topic("택시")
    buttons = [
        {"text": "타기", "callback_data": "j:1", "style": "success"},
        {"text": "글", "url": "https://t.me/c/1/2"},
    ]
    message: Json = {
        "chat_id": group.id,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
        "reply_markup": {"inline_keyboard": [buttons]},
    }
    await call("deleteWebhook", drop_pending_updates=True)
    sent = await call(
        "sendMessage",
        **message,
        text='<a href="https://t.me/haneul">하늘</a> <tg-time unix="60" format="t">6시</tg-time>',
        message_thread_id=topic.id,
        reply_parameters={"message_id": topic.id, "allow_sending_without_reply": True},
        disable_notification=True,
        protect_content=True,
    )
    await call("editMessageText", **message, message_id=sent["message_id"], text="<b>마감</b>")
    person.press(group.inbox[0], "타기")
    query = (await call("getUpdates"))[-1]["callback_query"]
    link = f"https://t.me/{telegram.username}?start=1"
    await call(
        "answerCallbackQuery",
        callback_query_id=query["id"],
        text="네",
        show_alert=True,
        url=link,
        cache_time=1,
    )
    await call("getFile", file_id=person.upload("a.csv", b"text").envelope["document"]["file_id"])
    scope = {"type": "chat_member", "chat_id": group.id, "user_id": person.id}
    await call(
        "setMyCommands",
        commands=[{"command": "rides", "description": "택시"}],
        scope=scope,
        language_code="ko",
    )
    await call("getChatMember", chat_id=group.id, user_id=person.id)
    await call("getChat", chat_id=person.id)
    for method in ("getChat", "getChatAdministrators", "leaveChat"):
        await call(method, chat_id=group.id)
    for method in ("getMe", "getWebhookInfo"):
        await call(method)


async def check(spec: Spec) -> list[str]:
    async with StandIn(limits=False) as telegram, aiohttp.ClientSession(telegram.url) as session:
        probe = Probe(spec, telegram, session)
        updates = await play_every_update(probe)
        await call_every_method(probe)
    print(f"{spec.version}: {len(telegram.calls)} methods, {len(probe.tried)} parameters, {updates} updates")
    return sorted({*probe.problems, *probe.untried()})


def main(spec: Path) -> None:
    problems = asyncio.run(check(Spec(spec)))
    print(*problems, f"{len(problems)} mismatches", sep="\n")
    raise typer.Exit(bool(problems))


if __name__ == "__main__":
    typer.run(main)
