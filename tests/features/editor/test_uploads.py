"""One upload must not hurt everyone."""

import asyncio
import sys

import pytest

from bot.casts import limits
from bot.commands.reply import Reply
from bot.features.editor.commands import uploads
from bot.features.editor.service import drafts
from bot.features.editor.service.uploads import Upload
from bot.play.refusals import Refused
from tests import jobs
from tests.casts.samples import as_uploads, pictures, workbook, xlsx
from tests.features.editor.uploading import PET_NAMES, PETS, edit, save, upload, vast_zip, zipped

pytestmark = [pytest.mark.slow, pytest.mark.real_worker]


@pytest.fixture(scope="module")
def vast():
    return vast_zip()


@pytest.fixture
def updates(monkeypatch):
    """Collect the text of each screen that replaces another."""
    seen, update = asyncio.Queue(), Reply.update

    async def noting(reply, screen):
        await update(reply, screen)
        view, _ = screen.build({}, {})
        seen.put_nowait("\n".join(getattr(item, "content", "") for item in view.walk_children()).strip())

    monkeypatch.setattr(Reply, "update", noting)
    monkeypatch.setattr(uploads, "PROGRESS_EVERY", 0)
    return seen


async def test_an_upload_is_stopped_at_the_time_limit_and_the_draft_stays(world, staff, vast, monkeypatch):
    draft = await upload(staff, zipped(PET_NAMES, PETS))
    monkeypatch.setattr(limits, "READ_SECONDS", 1)
    await staff.fill(draft, "Add pictures", files=vast)
    assert "took over 1 second to read, so nothing was added" in draft.text
    await staff.click(draft, "Back")
    assert "5 faces" in draft.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
async def test_an_upload_is_stopped_at_the_memory_limit(world, staff, vast, monkeypatch):
    monkeypatch.setattr(limits, "READ_MEGABYTES", 80)
    assert "needed over 80 MB of memory" in (await upload(staff, vast)).text
    assert not world.sql("SELECT * FROM casts")


async def test_an_upload_whose_worker_is_killed_can_be_sent_again(staff, monkeypatch):
    draft = await upload(staff, zipped(PET_NAMES, PETS))
    with monkeypatch.context() as patch:
        patch.setattr("bot.features.editor.service.uploads.read_uploads", jobs.be_killed)
        await staff.fill(draft, "Add pictures", files=zipped(["Zed"]))
    assert "cut short on my side, and nothing has changed. Please try again." in draft.text
    await staff.click(draft, "Back")
    await staff.fill(draft, "Add pictures", files=zipped(["Zed"]))
    assert "6 faces" in draft.text


async def test_a_worker_can_read_a_workbook(staff):
    draft = await upload(staff, zipped(PET_NAMES))
    book = workbook(Cast=[line.split(",") for line in PETS.splitlines()])
    await staff.fill(draft, "Add pictures", files=("cast.xlsx", xlsx(book)))
    assert "Furry" in draft.text


async def test_progress_is_shown(staff, updates):
    await upload(staff, zipped(PET_NAMES))
    shown = [updates.get_nowait() for _ in range(5)]
    assert [text.splitlines()[0] for text in shown] == [f"Reading picture {n} of 5…" for n in range(1, 6)]


async def test_a_slow_upload_holds_up_neither_another_server_nor_a_stop(world, staff, vast, updates):
    other = world.env.create_guild("Other")
    slow = asyncio.create_task(upload(staff, vast))
    assert "of 100" in await updates.get()
    await drafts.add(world.bot.app, other.id, "Office", as_uploads(pictures()))
    assert not slow.done()
    await world.bot.dispatcher.close(0)
    assert "I had to restart, so nothing was added" in (await slow).text
    assert world.sql("SELECT guild_id FROM casts") == [(other.id,)]


async def test_autocomplete_parses_no_questions(world, staff, monkeypatch):
    await save(staff)
    await edit(staff, "Pests")
    parsed = []
    monkeypatch.setattr("json.JSONDecoder.decode", lambda _, text: parsed.append(text))
    offered = await staff.actor.autocomplete(world.channel, "guesswho-admin cast edit", "name", "pe")
    monkeypatch.undo()
    assert ([choice["name"] for choice in offered], parsed) == (["Pests", "Pets"], [])


async def test_a_servers_queue_is_bounded(world):
    app, hold = world.bot.app, asyncio.Event()
    stuck = [Upload("a.png", 1, hold.wait)]
    queued = [asyncio.create_task(drafts.add(app, 1, "Office", stuck)) for _ in range(limits.MAX_QUEUED)]
    await asyncio.sleep(0)
    with pytest.raises(Refused, match="QUEUE_FULL"):
        await drafts.add(app, 1, "Office", stuck)
    assert len((await drafts.add(app, 2, "Office", as_uploads(pictures()))).draft.faces) == 4
    for task in queued:
        task.cancel()
    await asyncio.gather(*queued, return_exceptions=True)
    assert len((await drafts.add(app, 1, "Office", as_uploads(pictures()))).draft.faces) == 4
