"""Telling the stand-in which calls to fail, and waiting for what follows."""

import asyncio


def fail_next(telegram, method, *faults):
    """Returns a list that gets the parameters of every call of the method from now on."""
    calls, waiting = [], list(faults)

    def intercept(name, parameters):
        if name != method:
            return None
        calls.append(parameters)
        return waiting.pop(0) if waiting else None

    telegram.faults = intercept
    return calls


def fail_all(telegram, fault, *methods):
    telegram.faults = lambda name, _: fault if name in methods else None


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)
