import asyncio
import os
import signal
import time

import pytest

from agents.isolation.pool import IsolationError, IsolationPool
from agents.slots import Slots


@pytest.fixture
async def pool():
    pool = IsolationPool(size=2, megabytes=200)
    yield pool
    await pool.close()


async def test_the_pool_starts_lazily_and_reuses_its_process(pool):
    assert pool.process_ids == []
    assert [await pool.run(os.getpid)] == [await pool.run(os.getpid)] == pool.process_ids


async def test_a_call_takes_the_process_that_rehearsed_it_even_if_that_failed(pool):
    pool.rehearse(int, "x")
    pool.rehearse(int, "y")
    assert await pool.run(int, "7") == 7
    assert len(pool.process_ids) == 1
    pool.rehearse(time.sleep, 30)
    await asyncio.sleep(0.05)
    await asyncio.wait_for(pool.close(), 10)
    assert pool.process_ids == []


async def test_errors_come_back_and_stray_output_does_no_harm(pool):
    assert await pool.run(os.write, 1, b"stray") == 5
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.run(int, "x")


@pytest.mark.parametrize(
    ("function", "argument", "cause"),
    [
        (time.sleep, 30, "timeout"),
        (sum, range(10**12), "timeout"),
        (bytearray, 1 << 30, "memory"),
        (os._exit, 1, "crashed"),
    ],
)
async def test_caps_are_enforced_and_the_pool_recovers(pool, function, argument, cause):
    with pytest.raises(IsolationError, match=cause):
        await pool.run(function, argument, timeout=0.03)
    assert await pool.run(abs, -1) == 1


async def test_time_spent_waiting_for_the_processor_is_not_counted(pool):
    held_back = await pool.run(os.getpid)
    call = asyncio.create_task(pool.run(time.sleep, 0.1, timeout=0.2))
    await asyncio.sleep(0.05)
    os.kill(held_back, signal.SIGSTOP)
    await asyncio.sleep(0.4)
    os.kill(held_back, signal.SIGCONT)
    assert await call is None
    assert pool.process_ids == [held_back]


async def test_a_call_survives_its_process_being_killed(pool):
    victim = await pool.run(os.getpid)
    call = asyncio.create_task(pool.run(time.sleep, 0.3))
    await asyncio.sleep(0.1)
    os.kill(victim, signal.SIGKILL)
    assert await call is None
    assert victim not in pool.process_ids


async def test_a_call_is_tried_again_in_a_new_process_since_the_other_idle_ones_may_be_dying_too(pool):
    await asyncio.gather(pool.run(time.sleep, 0.1), pool.run(time.sleep, 0.1))
    doomed = pool.process_ids
    assert len(doomed) == 2
    assert await pool.run(eval, f"(lambda os: os.getpid() not in {doomed} or os._exit(1))(__import__('os'))")
    assert len(pool.process_ids) == 2


async def test_secrets_stay_out_of_the_pool(pool, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    assert await pool.run(os.getenv, "OPENAI_API_KEY") is None


async def test_background_work_leaves_room_and_cancelled_waiters_leak_nothing():
    slots, started = Slots(2), []

    async def work(name, background):
        async with slots.hold(background=background):
            started.append(name)
            await asyncio.sleep(10)

    for _ in range(2):
        started.clear()
        tasks = [asyncio.create_task(work(name, name != "pupil")) for name in ("a", "b", "c", "pupil")]
        await asyncio.sleep(0.01)
        assert started == ["a", "pupil"]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
