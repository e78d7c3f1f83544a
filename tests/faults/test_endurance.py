"""Small slices of benchmarks/fuzz.py and benchmarks/month.py."""

from benchmarks import fuzz, month


def test_no_generated_text_breaks_reading_or_wording():
    found = fuzz.through_the_parts(fuzz.generate(400, seed=2))

    assert found.failures == {}
    assert found.messages >= 400 * 6


async def test_no_generated_text_breaks_the_running_bot(tmp_path):
    found = await fuzz.through_the_bot(fuzz.generate(90, seed=3), tmp_path)

    assert found.failures == {}
    assert found.messages >= 45


async def test_the_database_stops_growing_after_a_month(tmp_path):
    rows = {at.day: at.rows async for at in month.simulate(42, 50, tmp_path, model="rules")}

    assert rows[28] > rows[21] + 300
    assert abs(rows[42] - rows[35]) < 20
