"""Worker processes: their limits, their deaths, and who waits for whom."""

import asyncio
import os
import signal
import sys
import time
from functools import partial

import pytest

from regretless_bot.conversation import jobs as work
from regretless_bot.conversation import replicas
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.workers import JobFailed, Overrun
from regretless_bot.reading.ballots.rankings import Ambiguous, read_ranking
from regretless_bot.runtime import pool as pools
from regretless_bot.settings import Settings
from regretless_bot.votes.events import Cancel
from regretless_bot.votes.member_events import Rank
from regretless_bot.wording import faults
from tests.support import jobs
from tests.support.process import has_ended
from tests.support.running import TASTE, errors_logged, forget, newest_vote, restart_with, said

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")


@pytest.fixture
async def pool():
    async with pools.Pool(
        Settings.model_construct(job_megabytes=1000, workers=5)
    ).running() as running:
        yield running


@pytest.fixture
def overrunning(world, monkeypatch):
    """The kinds of event put into this list overrun. It also records each try."""
    kinds, tries, run = [], [], pools.Pool.run

    async def run_or_overrun(self, job, key=None, is_slow=False):
        event = job.args[0] if job.func is replicas.step else None
        if type(getattr(event, "event", event)).__name__ in kinds:
            tries.append(job)
            raise Overrun(faults.TOO_SLOW)
        return await run(self, job, key, is_slow)

    monkeypatch.setattr(pools.Pool, "run", run_or_overrun)
    return kinds, tries


async def test_long_jobs_hold_up_no_other_and_their_workers_retire(pool, tmp_path, monkeypatch):
    long = [asyncio.create_task(pool.run(partial(jobs.wait_for, tmp_path / "go"))) for _ in "1234"]
    await asyncio.sleep(0)
    quick = await pool.run(os.getpid, "a vote")
    assert not any(job.done() for job in long)
    (tmp_path / "go").touch()
    first, *spare = await asyncio.gather(*long)
    assert len({first, quick, *spare}) == 5
    assert await pool.run(os.getpid, "a vote") == quick
    monkeypatch.setattr(pools, "IDLE_SECONDS", 0)
    assert await pool.run(os.getpid) == first
    assert await has_ended(quick, *spare)


@pytest.mark.parametrize("most", [1, 2])
async def test_jobs_beyond_the_most_workers_take_turns(most, tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "SLOW_SECONDS", 60)
    async with pools.Pool(Settings.model_construct(workers=most)).running() as pool:
        await pool.run(int)
        asyncio.get_running_loop().call_later(0.2, (tmp_path / "go").touch)
        job = partial(jobs.wait_for, tmp_path / "go")
        assert len(set(await asyncio.gather(*(pool.run(job) for _ in range(6))))) <= most


@pytest.mark.parametrize("is_foreseen", [True, False])
async def test_slow_jobs_leave_a_worker_to_the_rest(is_foreseen, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(pools, "SLOW_SECONDS", 60 if is_foreseen else 0.05)
    async with pools.Pool(Settings.model_construct(workers=3)).running() as pool:
        job = partial(jobs.wait_for, tmp_path / "go")
        slow = [asyncio.create_task(pool.run(job, is_slow=is_foreseen)) for _ in range(6)]
        await asyncio.sleep(0)
        async with asyncio.timeout(30):
            server = await pool.run(os.getppid)
            for _ in range(5):
                await pool.run(int)
                assert len(pool._workers) <= 3
        assert server and not any(each.done() for each in slow)
        (tmp_path / "go").touch()
        assert all(await asyncio.gather(*slow))
    assert "killed" not in caplog.text


async def test_calls_of_one_function_take_turns_of_limited_length(world, tmp_path, monkeypatch):
    def call(name):
        return asyncio.create_task(world.bot.store.compute(jobs.wait_for, tmp_path / name))

    monkeypatch.setattr(work, "_LONGEST_TURN", 0.3)
    started = time.monotonic()
    stuck, quick = [call("go"), call("go")], call(".")
    await quick
    assert time.monotonic() - started >= 0.3 and not any(job.done() for job in stuck)
    (tmp_path / "go").touch()
    await asyncio.gather(*stuck)


async def test_a_job_is_stopped_at_its_time_limit(tmp_path):
    async with pools.Pool(Settings.model_construct(job_seconds=0.5)).running() as pool:
        with pytest.raises(Overrun, match="too long"):
            await pool.run(partial(jobs.spin, tmp_path / "pid"))
        assert await has_ended(int((tmp_path / "pid").read_text()))
        assert await pool.run(partial(abs, -1)) == 1


async def test_a_job_is_stopped_at_its_memory_limit(pool):
    with pytest.raises(Overrun, match="memory"):
        await pool.run(partial(bytes, 2 * 10**9))
    assert await pool.run(partial(abs, -1)) == 1


async def test_a_job_outlives_its_worker_and_the_fork_server(pool, tmp_path):
    assert await pool.run(partial(jobs.die_once, tmp_path / "died")) == "done"
    worker, server = await pool.run(os.getpid), await pool.run(os.getppid)
    os.kill(server, signal.SIGKILL)
    os.kill(worker, signal.SIGKILL)
    assert await has_ended(worker, server)
    assert await pool.run(os.getppid) != server


async def test_a_refusal_arrives_whole_and_a_fault_is_logged(pool, caplog):
    with pytest.raises(Ambiguous) as doubt:
        await pool.run(partial(read_ranking, "Thai > Pizza", ["Thai Inn", "Thai Hut", "Pizza"]))
    assert list(doubt.value.candidates) == ["Thai Inn", "Thai Hut"] and "Thai" in str(doubt.value)
    with pytest.raises(JobFailed):
        await pool.run(partial(int, "a ballot"))
    [logged] = errors_logged(caplog)
    assert "ValueError" in logged and "a ballot" not in logged


async def test_a_vote_loses_nothing_if_its_worker_dies_after_every_tap(world):
    card = await world.open()
    await world.join(world.bo, card)
    await world.press(world.bo, "Sushi")
    for user in world.group.members:
        os.kill(await world.bot.store.compute(os.getpid), signal.SIGKILL)
        await world.join(user, card)
    assert (await said(world, world.bo))[:1] == ["Sushi"]
    result = await world.finish(dict.fromkeys(world.group.members, TASTE))
    assert result.text.startswith("🏆 Sushi")


async def test_a_step_that_was_not_committed_leaves_no_trace_in_the_worker(world):
    await world.join(world.bo, await world.open())
    vote, bo = await newest_vote(world), await world.id_of(world.bo)
    with pytest.raises(ZeroDivisionError):
        async with begin(world.bot.store) as transaction:
            await transaction.apply(vote.id, Rank(bo, (("Pizza",), ("Sushi",))))
            raise ZeroDivisionError
    await world.press(world.bo, "Sushi")
    assert await said(world, world.bo) == ["Sushi"]


async def test_a_press_that_overruns_is_answered_with_a_message(world, overrunning):
    kinds, tries = overrunning
    await world.join(world.bo, await world.open())
    kinds.append("Press")
    await world.press(world.bo, "Sushi")
    await world.restart()
    assert world.screen(world.bo).text == str(faults.TOO_SLOW)
    assert len(tries) == 1 and await said(world, world.bo) == []


async def test_a_deadline_that_overruns_is_reported_once_and_can_be_retried(world, overrunning):
    kinds, tries = overrunning
    await world.join(world.bo, await world.open(), " > ".join(TASTE))
    kinds.append("Tick")
    world.now = (await newest_vote(world)).deadline
    await world.settle()
    await restart_with(world)
    await world.wait(3600)
    assert len(tries) == 1
    assert ["could not finish" in m.text for m in world.group.bot_messages].count(True) == 1
    await world.say(world.ann, "/close")
    assert "Sushi" in world.result().text


async def test_an_earlier_tick_that_overruns_leaves_the_deadline(world, overrunning):
    kinds, tries = overrunning
    await world.join(world.bo, await world.open(), " > ".join(TASTE))
    kinds.append("Tick")
    await world.wait((await newest_vote(world)).deadline - world.now - 1)
    assert len(tries) == 1
    kinds.clear()
    await world.wait(1)
    assert "Sushi" in world.result().text


async def test_someone_is_forgotten_by_a_vote_that_overruns(world, overrunning):
    await world.join(world.bo, await world.open(), " > ".join(TASTE))
    overrunning[0].append("Forget")
    await forget(world, world.bo)
    assert (await newest_vote(world)).members == {}


async def test_a_newcomer_runs_no_vote_and_still_gets_a_last_call(world, overrunning):
    kinds, tries = overrunning
    card = await world.open()
    for user, favourite in zip(world.group.members, TASTE, strict=True):
        await world.join(user, card, favourite)
    await world.wait(12 * 3600)  # Until every reminder has gone unanswered.
    kinds += ["Tick", "Moved"]
    world.group.join(*world.add_people(1))
    await world.settle()
    assert "4 of 5" in card.text and tries == []
    kinds.clear()
    await world.wait(11 * 3600)
    assert "Last call" in world.group.bot_messages[-1].text


async def test_leaving_and_forgetting_cost_nothing_for_votes_that_were_not_theirs(
    world, monkeypatch
):
    async def steps_to_leave_and_forget(user):
        counted.clear()
        world.group.leave(user)
        await world.settle()
        await forget(world, user)
        return len(counted)

    async def cancel():
        async with begin(world.bot.store) as transaction:
            await transaction.apply((await newest_vote(world)).id, Cancel())

    card = await world.open()
    await world.join(world.bo, card)
    await world.join(world.cy, card)
    await cancel()
    world.group.promote(world.cy)
    for title in ("Lunch?", "Dinner?", "Supper?"):
        assert "Sushi" in await world.say(world.cy, f"/vote {title} Thai, Pizza, Sushi")
        await cancel()
    counted, step = [], Transaction._step
    monkeypatch.setattr(Transaction, "_step", lambda *a: counted.append(a) or step(*a))
    assert await steps_to_leave_and_forget(world.bo) == 1
    assert await steps_to_leave_and_forget(world.cy) == 1
    *opened, joined = await world.votes()
    assert [vote.opener for vote in opened] == [None] * 3 and joined.members == {}
