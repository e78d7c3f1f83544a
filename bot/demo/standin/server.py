"""The HTTP side: the token, the network's delays and faults, and a record of what was asked."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from aiohttp import web

from bot.demo.standin.faults import Fault, Faults
from bot.demo.standin.messages import Message
from bot.demo.standin.methods import parse_call
from bot.demo.standin.protocol import ApiError, Json, bad_request, decode_form
from bot.demo.standin.world import Clock, World

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Refusal:
    """A 400 or 429 that the bot earned. Injected faults are not among them."""

    method: str
    status: int
    description: str


@dataclass(frozen=True)
class Unacknowledged:
    """A send or an edit that took effect, though the bot never got the answer."""

    method: str
    message: Message


class StandIn(World):
    """Telegram on a free loopback port, for as long as the `async with` lasts.

    `clock` dates the messages, `limits=False` turns the 429s off, and `latency` is a round trip in seconds.
    """

    def __init__(
        self,
        clock: Clock = lambda: datetime.now(UTC),
        *,
        limits: bool = True,
        latency: float = 0.0,
        privacy_mode: bool = False,
    ) -> None:
        super().__init__(clock, limits=limits, privacy_mode=privacy_mode)
        self.token = f"{self.bot_id}:this-token-opens-only-the-stand-in-"
        self.latency = latency
        self.faults: Faults | None = None
        self.calls: Counter[str] = Counter()
        self.refusals: list[Refusal] = []
        self.unacknowledged: list[Unacknowledged] = []
        app = web.Application()
        app.router.add_route("*", "/bot{token}/{method}", self._serve_method)
        app.router.add_get("/file/bot{token}/documents/{file_id}", self._serve_file)
        # No access log, for it would hold the token. Long polls are cut short at the end, not waited for.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, port=0).start()
        self._port = self._runner.addresses[0][1]
        self.url = f"http://{HOST}:{self._port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @asynccontextmanager
    async def unreachable(self) -> AsyncIterator[None]:
        """Drops every connection, and refuses new ones until the block ends."""
        for site in self._runner.sites:
            await site.stop()
        await asyncio.sleep(0.01)  # for connections that were accepted just now
        for connection in self._runner.server.connections if self._runner.server else ():
            connection.force_close()
        try:
            yield
        finally:
            await web.TCPSite(self._runner, HOST, self._port).start()

    def clear_history(self) -> None:
        super().clear_history()
        self.refusals.clear()
        self.unacknowledged.clear()

    async def _serve_method(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        try:
            self._authorise(request)
            parameters = await _read_parameters(request)
        except ApiError as error:
            return _respond(self._refuse(method, error))
        self.calls[method] += 1
        fault = self.faults(method, parameters) if self.faults else None
        await self._travel()
        outcome = await self._run(method, parameters) if not fault or fault.delivered else None
        acknowledged = False
        try:
            await self._travel()  # cancelled if the bot hangs up or dies meanwhile
            if fault:
                return await _misbehave(request, fault)
            acknowledged = True
            return _respond(outcome)
        finally:
            if isinstance(outcome, Message) and not acknowledged:
                self.unacknowledged.append(Unacknowledged(method, outcome))

    async def _serve_file(self, request: web.Request) -> web.Response:
        content = self.files.get(request.match_info["file_id"])
        if content is None or request.match_info["token"] != self.token:
            return _respond(ApiError(404, "Not Found"))
        return web.Response(body=content)

    def _authorise(self, request: web.Request) -> None:
        if request.match_info["token"] != self.token:
            raise ApiError(401, "Unauthorized")

    async def _run(self, method: str, parameters: Json) -> object:
        try:
            return await parse_call(method, parameters).run(self)
        except ApiError as error:
            return self._refuse(method, error)

    def _refuse(self, method: str, error: ApiError) -> ApiError:
        if error.status in (400, 429):
            self.refusals.append(Refusal(method, error.status, error.description))
        return error

    async def _travel(self) -> None:
        if self.latency:
            await asyncio.sleep(self.latency / 2)


async def _read_parameters(request: web.Request) -> Json:
    if request.content_type != "application/json":
        return decode_form({**request.query, **await request.post()})
    try:
        return dict(await request.json())
    except (TypeError, ValueError):
        raise bad_request("can't parse the body as a JSON object") from None


def _respond(outcome: object) -> web.Response:
    if isinstance(outcome, ApiError):
        return web.json_response(outcome.as_json(), status=outcome.status)
    return web.json_response(
        {"ok": True, "result": outcome.as_json() if isinstance(outcome, Message) else outcome}
    )


async def _misbehave(request: web.Request, fault: Fault) -> web.Response:
    if fault.error:
        return _respond(fault.error)
    if fault.page:
        return web.Response(status=fault.page[0], text=fault.page[1])
    await asyncio.sleep(fault.silence)
    if request.transport:
        request.transport.abort()
    return web.Response()  # goes nowhere
