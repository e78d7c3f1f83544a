"""The subprocess that trains and judges a model: a Job on standard input, Reports on standard output.

Examples travel by pipe, so that they are never on disk in the clear.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from bot.errors import TaxipotError
from bot.retraining.failures import RetrainingError
from bot.retraining.models import load_for_serving
from bot.wording import teaching as say
from ml.errors import MlError
from ml.retraining import Comparison, compare, retrain
from ml.types import Example

OnProgress = Callable[[float], Awaitable[None]]

_SHARE_OF_TRAINING = 0.9
_LONGEST_TRAINING = 3600


class Job(BaseModel):
    serving: str
    bases: list[str]
    """The models that the serving one came from, which the candidate must be no worse than either."""
    candidate: Path
    foundation: Path | None = None
    """What to train the candidate from. None when it was trained elsewhere."""
    examples: list[Example] = []
    new_examples: list[Example] = []
    drops_examples: bool = False
    """Whether the serving model learnt from examples that have been taken back since."""


class Report(BaseModel):
    done: float = 0
    error: str | None = None
    comparison: Comparison | None = None
    version: str = ""


async def run(job: Job, on_progress: OnProgress) -> tuple[Comparison, str]:
    """Does the job in a subprocess. Returns its comparison, and the candidate's version."""
    # -P keeps a `bot` or `ml` folder in the working directory from being imported instead of ours.
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.retraining.process"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"},
    )
    assert child.stdin and child.stdout
    try:
        async with asyncio.timeout(_LONGEST_TRAINING):
            child.stdin.write(job.model_dump_json().encode())
            child.stdin.close()
            async for line in child.stdout:
                report = Report.model_validate_json(line)
                if report.error:
                    raise TaxipotError(report.error)
                if report.comparison:
                    return report.comparison, report.version
                await on_progress(report.done)
        raise RetrainingError(say.KILLED)
    except TimeoutError:
        raise RetrainingError(say.TOO_SLOW) from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def _report(report: Report) -> None:
    # Once the bot is gone, this breaks the pipe, which ends the training too.
    print(report.model_dump_json(), flush=True)


def _lower_priority() -> None:
    """So that the bot gets the processor first, and this process is killed first if memory runs out."""
    with suppress(AttributeError, OSError):
        os.nice(19)
        Path("/proc/self/oom_score_adj").write_text("1000")


def _work(job: Job) -> Report:
    if job.foundation:
        retrain(
            job.foundation,
            job.examples,
            job.candidate,
            progress=lambda _stage, done: _report(Report(done=done * _SHARE_OF_TRAINING)),
        )
    candidate = load_for_serving(job.candidate)
    bases = map(load_for_serving, job.bases)
    comparison = compare(load_for_serving(job.serving), candidate, job.new_examples, bases)
    return Report(done=1, comparison=comparison, version=candidate.version)


def main() -> None:
    _lower_priority()
    try:
        _report(_work(Job.model_validate_json(sys.stdin.buffer.read())))
    except (MlError, TaxipotError) as error:
        _report(Report(error=str(error)))
    except MemoryError:
        _report(Report(error="It ran out of memory. Retraining needs about 1 GB."))
    except Exception as error:
        _report(Report(error=f"It failed with {type(error).__name__}."))


if __name__ == "__main__":
    main()
