"""The subprocess that trains and judges a model: a Job on standard input, Reports on standard output.

Examples travel by pipe, so that they are never on disk in the clear.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from bot.errors import TaxipotError
from bot.retraining.models import load_for_serving
from ml.errors import MlError
from ml.retraining import Comparison, compare, retrain
from ml.types import Example

_SHARE_OF_TRAINING = 0.9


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


def _tell(report: Report) -> None:
    # Once the bot is gone, this breaks the pipe, which ends the training too.
    print(report.model_dump_json(), flush=True)


def _give_way() -> None:
    """Leaves the processor to the bot, and is the one to be killed when memory runs out."""
    with suppress(AttributeError, OSError):
        os.nice(19)
        Path("/proc/self/oom_score_adj").write_text("1000")


def _work(job: Job) -> Report:
    if job.foundation:
        retrain(
            job.foundation,
            job.examples,
            job.candidate,
            progress=lambda _stage, done: _tell(Report(done=done * _SHARE_OF_TRAINING)),
        )
    candidate = load_for_serving(job.candidate)
    bases = map(load_for_serving, job.bases)
    comparison = compare(load_for_serving(job.serving), candidate, job.new_examples, bases)
    return Report(done=1, comparison=comparison, version=candidate.version)


def main() -> None:
    _give_way()
    try:
        _tell(_work(Job.model_validate_json(sys.stdin.buffer.read())))
    except (MlError, TaxipotError) as error:
        _tell(Report(error=str(error)))
    except MemoryError:
        _tell(Report(error="It ran out of memory. Retraining needs about 1 GB."))
    except Exception as error:
        _tell(Report(error=f"It failed with {type(error).__name__}."))


if __name__ == "__main__":
    main()
