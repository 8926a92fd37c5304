import asyncio
import threading

import pytest
from django.db import OperationalError

from mathpro.server.http.threads import Batches, Threads

pytestmark = pytest.mark.django_db


def behind_a_slow_batch(meanwhile):
    """The batches, and the results of items 0 to 5, of which the rest arrive during the first."""
    batches, begun, may_end = [], threading.Event(), threading.Event()

    def double(items):
        batches.append(items)
        begun.set()
        may_end.wait(20)
        return [2 * each for each in items]

    async def run():
        thread = Batches(double, 3, "test")
        futures = [thread.run(0)]
        begun.wait(20)
        futures += map(thread.run, range(1, 6))
        meanwhile(thread, futures)
        may_end.set()
        return await asyncio.gather(*futures, return_exceptions=True)

    return batches, asyncio.run(run())


def test_what_waits_is_taken_together_up_to_a_limit():
    batches, results = behind_a_slow_batch(lambda *_: None)

    assert batches == [(0,), (1, 2, 3), (4, 5)]
    assert results == [0, 2, 4, 6, 8, 10]


def test_giving_up_spares_what_has_begun():
    batches, results = behind_a_slow_batch(lambda thread, _: thread.give_up())

    assert batches == [(0,)]
    assert results == [0, None, None, None, None, None]


def test_a_client_that_has_gone_keeps_no_other_waiting():
    _, results = behind_a_slow_batch(lambda _, futures: futures[1].cancel())

    assert results[2:] == [4, 6, 8, 10]


def test_a_thread_warms_up_first_and_works_even_if_the_database_was_down():
    done = []

    def warm_up():
        done.append("warm up")
        raise OperationalError

    async def work():
        await asyncio.wait_for(Threads(1, "test", warm_up).run(lambda: done.append("work")), 20)

    asyncio.run(work())

    assert done == ["warm up", "work"]
