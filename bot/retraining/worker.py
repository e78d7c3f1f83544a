"""Carries out owners' orders to retrain, and keeps the serving model and the model folders up to date."""

from typing import NoReturn

from bot.errors import TaxipotError
from bot.retraining import orders
from bot.retraining.adoption import Adoption
from bot.retraining.failures import RetrainingError
from bot.retraining.orders import Order
from bot.runtime import Runtime, wait_for
from bot.wording import teaching as say
from bot.wording.notes import Note

_SECONDS_BETWEEN_LOOKS = 3.0
"""The command line changes models from another process, which cannot wake this one."""


async def run(runtime: Runtime) -> NoReturn:
    adoption = Adoption(runtime.database, runtime.settings)
    while True:
        runtime.models_changed.clear()
        await runtime.follow_serving_model()
        await adoption.tidy()
        if order := await runtime.do(orders.current):
            report = await _carry_out(order, runtime, adoption)
            await runtime.do_and_send(orders.finish, order, report)
        await wait_for(runtime.models_changed, _SECONDS_BETWEEN_LOOKS)


async def _carry_out(order: Order, runtime: Runtime, adoption: Adoption) -> Note:
    if order.begun:  # The bot stopped during it. It is not tried again, in case it was the cause.
        return say.failure(order.language, say.BOT_STOPPED.plain(order.language))
    await runtime.do(orders.begin, order)
    tenths_shown = 0

    async def show_progress(done: float) -> None:
        nonlocal tenths_shown
        if int(done * 10) > tenths_shown:
            tenths_shown = int(done * 10)
            await runtime.do_and_send(orders.show_progress, order, tenths_shown / 10)

    try:
        result = await adoption.retrain(show_progress)
    except TaxipotError as error:
        runtime.report(f"Retraining failed. {error}")
        known = error if isinstance(error, RetrainingError) else RetrainingError(say.OTHER_CAUSE, cause=error)
        return say.failure(order.language, known.worded(order.language))
    await runtime.follow_serving_model()
    return say.result(order.language, result.comparison, result.adopted)
