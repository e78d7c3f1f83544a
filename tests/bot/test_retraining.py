"""Retraining from chat, with the real subprocess."""

import asyncio
import os
import signal

import pytest

from bot.errors import TaxipotError
from bot.retraining import process
from bot.retraining.process import Job
from ml import models, retraining
from ml.types import Span
from tests.bot.campus import headline

SLANG = "6시 쪽문 노랑풍선 불 사람"
pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def report(campus):
    """Waits for the message that follows the progress bar."""
    async with asyncio.timeout(900):  # Training gets only the time that the other tests leave.
        while not campus.owner.inbox[-1].text.startswith(("✅", "❌", "⚠️")):
            await asyncio.sleep(0.05)
    await campus.settle()
    return campus.owner.inbox[-1].text


async def serving(campus):
    listing = (await campus.ask(campus.owner, "/models")).text
    return next(line.split()[0] for line in listing.splitlines() if "사용 중" in line)


async def is_taxi(campus, text):
    return (await campus.ask(campus.owner, text, forwarded=True)).text.startswith("🚕")


@pytest.fixture
def learners(monkeypatch):
    """The training processes that the bot has started."""
    started, start = [], asyncio.create_subprocess_exec

    async def start_and_note(*arguments, **options):
        started.append(await start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_note)
    return started


@pytest.mark.first
async def test_a_taught_model_takes_over_and_goes_with_its_teacher(campus):
    rider = await campus.rider()
    assert not await is_taxi(campus, SLANG)
    await campus.ask(campus.admin, f"/teach taxi {SLANG}")
    await campus.press(campus.owner, await campus.ask(campus.owner, "/review"), "받기")

    progress = await campus.ask(campus.owner, "/retrain")
    assert "이미 학습 중" in (await campus.ask(campus.owner, "/retrain")).text
    await campus.post()
    assert headline(rider.inbox[0]).startswith("🚕")
    result = await report(campus)
    assert "#1" in result
    assert "새 예문 1개 중 1개" in result
    assert progress.edits > 0
    assert await is_taxi(campus, SLANG)
    assert "새로 배울 예문이 없어요" in (await campus.ask(campus.owner, "/retrain")).text

    await campus.ask(campus.owner, "/rollback")
    assert (await serving(campus), await is_taxi(campus, SLANG)) == ("#0", False)
    await campus.press(campus.owner, await campus.ask(campus.owner, "/models"), "#1")
    await campus.restart()
    assert (await serving(campus), await is_taxi(campus, SLANG)) == ("#1", True)

    await campus.press(campus.admin, await campus.ask(campus.admin, "/forget"), "지우기")
    assert "모델도 지웠어요" in campus.owner.inbox[-1].text
    assert (await serving(campus), await is_taxi(campus, SLANG)) == ("#0", False)
    async with asyncio.timeout(10):
        while list(campus.settings.models_dir.iterdir()):
            await asyncio.sleep(0.01)


async def test_a_model_that_learnt_nothing_does_not_take_over(campus, monkeypatch):
    async def train_and_learn_nothing(job, on_progress):
        model = models.load(job.foundation)
        return retraining.compare(model, model, job.new_examples), model.version

    monkeypatch.setattr(process, "run", train_and_learn_nothing)
    await campus.ask(campus.owner, f"/teach taxi {SLANG}")
    await campus.ask(campus.owner, "/retrain")
    assert "더 맞히지 못해서" in await report(campus)
    assert await serving(campus) == "#0"


async def test_mended_marks_reach_the_training(campus, monkeypatch):
    jobs = []

    async def note_the_job(job, on_progress):
        jobs.append(Job.model_validate_json(job.model_dump_json()))
        raise TaxipotError("Enough was seen.")

    monkeypatch.setattr(process, "run", note_the_job)
    answer = await campus.ask(campus.owner, "/teach taxi 7시 노랑이까지 가실 분")
    await campus.press(campus.owner, answer, "장소 아님")
    await campus.ask(campus.owner, "/retrain")
    assert "Enough" not in await report(campus)
    assert [example.spans for example in jobs[0].examples] == [(Span("when", 0, 2, "7시"),)]


async def test_killed_training_leaves_the_serving_model_and_tells_the_owner(campus, learners):
    await campus.ask(campus.owner, f"/teach taxi {SLANG}")
    await campus.ask(campus.owner, "/retrain")
    while not learners:
        await asyncio.sleep(0.01)
    os.kill(learners[0].pid, signal.SIGKILL)
    assert "강제로 종료" in await report(campus)
    assert await serving(campus) == "#0"


async def test_training_that_cannot_write_tells_the_owner(campus):
    campus.settings.models_dir.write_text("a file in the folder's place")
    await campus.ask(campus.owner, f"/teach taxi {SLANG}")
    await campus.ask(campus.owner, "/retrain")
    assert "저장할 수 없어요" in await report(campus)


async def test_stopping_the_bot_ends_the_training_and_is_reported_after(campus, learners):
    await campus.ask(campus.owner, f"/teach taxi {SLANG}")
    await campus.ask(campus.owner, "/retrain")
    while not learners:
        await asyncio.sleep(0.01)
    await campus.restart()
    assert "꺼졌어요" in await report(campus)
    assert [learner.returncode for learner in learners] == [-signal.SIGKILL]


async def test_on_rules_the_bot_alerts_and_does_not_learn(campus):
    await campus.restart(model="rules")
    rider = await campus.rider("대전역")
    await campus.post()
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 오늘 18:30"
    assert "rules" in (await campus.ask(campus.owner, "/retrain")).text
