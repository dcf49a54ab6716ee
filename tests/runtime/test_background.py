import itertools

import pytest

from heartkeep.runtime import background


@pytest.mark.parametrize(("busy_samples", "samples_taken"), [(0, 1), (2, 3), (99, 5)])
async def test_a_lull_comes_with_the_first_idle_sample_or_when_patience_ends(monkeypatch, busy_samples, samples_taken):
    readings = itertools.count()
    monkeypatch.setattr(background, "SAMPLE_SECONDS", 0.001)
    monkeypatch.setattr(background.time, "thread_time", lambda: min(next(readings), 2 * busy_samples))
    await background.lull(0.005)
    assert next(readings) == 2 * samples_taken
