"""Staff download a cast, and add it again."""

from discord import Interaction
from simcord import ResponseMessage

from tests.bot.marks import on_both_databases
from tests.bot.world import Message
from tests.features.editor.test_editing import live
from tests.features.editor.uploading import save, save_draft, upload


@on_both_databases
async def test_an_export_is_added_as_the_same_cast(world, staff):
    await save(staff)
    before = live(world)
    exported = (await staff.open("guesswho-admin cast export", name="pets")).files["cast.zip"]
    assert "Nothing differs" in await save_draft(staff, await upload(staff, ("cast.zip", exported)))
    await staff.click(await staff.open("guesswho-admin cast remove", name="Pets"), "Remove it")
    await save_draft(staff, await upload(staff, ("cast.zip", exported), name="Copy"))
    assert live(world) == before


async def test_an_export_comes_in_parts_that_each_fit_discords_limit(world, staff, monkeypatch):
    await save(staff)
    before, limit, stored = live(world), 9000, world.env.backend.messages[world.channel.id]
    earlier = set(stored)
    monkeypatch.setattr(Interaction, "filesize_limit", property(lambda _: limit, lambda *_: None))
    await staff.run("guesswho-admin cast export", name="Pets")
    messages = [
        Message(world, ResponseMessage(world.env, stored[each])) for each in sorted(stored.keys() - earlier)
    ]
    parts = [part for message in messages for part in message.files.items()]
    assert len(parts) > 1
    assert all(message.private for message in messages)
    assert max(len(data) for _, data in parts) <= limit
    await staff.click(await staff.open("guesswho-admin cast remove", name="Pets"), "Remove it")
    for part in parts:
        draft = await upload(staff, part, name="Copy")
    await save_draft(staff, draft)
    assert live(world) == before
