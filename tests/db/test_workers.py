"""Jobs that share a turn in a thread still stand alone."""

import asyncio
import threading

import pytest

from db.workers import Workers
from tests.stand_in.api import GIVE_UP_AFTER


async def test_a_slow_job_holds_up_neither_those_before_it_nor_those_after():
    workers, let_go = Workers(), threading.Event()
    jobs = (lambda: "before", lambda: let_go.wait(GIVE_UP_AFTER), lambda: "after")
    before, slow, after = (asyncio.create_task(workers.run(job)) for job in jobs)
    assert (await before, await after, slow.done()) == ("before", "after", False)
    let_go.set()
    assert await slow is True


@pytest.mark.parametrize(
    ("fault", "raised"), [(ValueError, ValueError), (StopIteration, RuntimeError)]
)
async def test_a_job_that_fails_spoils_no_other(fault, raised):
    def fail():
        raise fault

    jobs = map(Workers().run, (lambda: 1, fail, lambda: 3))
    first, failure, last = await asyncio.gather(*jobs, return_exceptions=True)
    assert (first, type(failure), last) == (1, raised, 3)
