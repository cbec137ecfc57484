import asyncio
import logging
import pickle

import pytest

from bot import memory, worker
from bot.render import lettering
from tests.bot.world import Env, World
from tests.discord_rules.simulated import inspecting
from tests.migrated import write_sqlite


@pytest.fixture(autouse=True)
def inspector():
    """Fails the test on any request that breaks one of Discord's rules."""
    with inspecting() as inspector:
        yield inspector


@pytest.fixture
async def world(request, tmp_path, caplog, monkeypatch, shared_deals):
    """Fails the test on any error that the bot logs, since the simulator can't see those.

    It is on SQLite, unless the test is marked `on_both_databases`. The worker's jobs run in a thread,
    unless it is marked `real_worker`: starting a process for each would take most of the test's time.
    """
    if not request.node.get_closest_marker("real_worker"):
        monkeypatch.setattr(worker, "run", _run_in_a_thread)
    # Each heartbeat would otherwise collect garbage among all of pytest's objects.
    monkeypatch.setattr(memory, "release_memory", lambda thoroughly: None)
    on_postgres = getattr(request, "param", None) == "postgresql"
    postgres_url = request.getfixturevalue("migrated_postgres_url") if on_postgres else None
    world = World(write_sqlite(tmp_path / "guesswho.db"), postgres_url)
    env = Env(await world.new_bot(), settle_timeout=60)
    await env.start()
    await world.furnish(env)
    yield world
    await env.shutdown()
    await world.bot.app.database.close()
    env.raise_errors()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def _run_in_a_thread(job, _limits, _progress=None):
    """The job and its result are pickled, as they would be for another process."""
    result = await asyncio.to_thread(pickle.loads(pickle.dumps(job)))
    return pickle.loads(pickle.dumps(result))


@pytest.fixture
def drawn(monkeypatch):
    """The words that are written in pictures."""
    words, measure = [], lettering._width
    monkeypatch.setattr(lettering, "_width", lambda text, size: words.append(text) or measure(text, size))
    return words


@pytest.fixture
def alice(world):
    return world.alice


@pytest.fixture
def bob(world):
    return world.bob


@pytest.fixture
def carol(world):
    return world.carol


@pytest.fixture
def staff(world):
    return world.staff
