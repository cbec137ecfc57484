"""A daily on a server's own cast. The simulated clock starts on a Thursday."""

import pytest

from bot.services import upkeep
from tests.bot.marks import on_both_databases
from tests.bot.world import DAY, HOUR
from tests.features.editor.uploading import crew, save
from tests.storage.recount import assert_totals_match


@pytest.fixture
async def chosen(world, staff):
    """The Crew became the server's daily yesterday."""
    await save(staff, *crew(), name="Crew")
    await staff.choose(await staff.settings("Daily puzzle"), "Crew")
    await world.env.advance_time(DAY + 2 * HOUR)


async def faces_of(world, game):
    return {face.name for face in (await world.bot.app.store.load(game.game_id)).cast.faces}


async def test_only_a_large_cast_is_offered_and_it_starts_with_the_next_day(world, alice, staff):
    await save(staff)
    assert not (await staff.settings("Daily puzzle")).options
    await save(staff, *crew(), name="Crew")
    page = await staff.settings("Daily puzzle")
    assert page.options == ["Everyone's puzzle", "Crew"]
    await staff.choose(page, "Crew")
    await alice.resign(game := await alice.open("daily"))
    assert "Guess Who #1" in game.text

    await world.env.advance_time(DAY - 60)
    assert world.sql("SELECT title FROM puzzles WHERE guild_id IS NOT NULL") == [("Crew",)]
    await world.env.advance_time(60)
    await alice.resign(game := await alice.open("daily"))
    assert "Crew #1" in game.text

    await staff.choose(page, "Everyone's puzzle")
    assert "Crew #1" in (await alice.open("daily")).text
    await world.env.advance_time(DAY)
    assert "Guess Who #3" in (await alice.open("daily")).text


@on_both_databases
async def test_a_player_has_one_try_at_each_puzzle_and_the_server_counts_its_own(world, alice, staff, chosen):
    at_home = world.in_dm(alice)
    here, everyones = await alice.open("daily"), await at_home.open("daily")
    assert "Guess Who #1" in everyones.text
    assert set((await alice.open("resume")).buttons) == {"Crew #1", "My daily puzzle"}
    await world.restart()
    await at_home.resign(everyones)
    await alice.solve(here)
    assert (await alice.open("daily")).game_id == here.game_id
    assert "Crew #1" in (await alice.click(here, "Share")).message.text
    assert "**Alice** · **200**" in (await alice.open("leaderboard", view="daily")).text
    await assert_totals_match(world.bot.app.database)

    await world.env.advance_time(DAY)
    await staff.choose_channel(await staff.settings("Announcements"), "Choose a channel", world.channel)
    answer = (await world.bot.app.store.load(here.game_id)).game.secrets[1]
    assert f"Yesterday's answer: Mate {answer:02}\n🥇 Alice · **200**" in world.posts()[-1].text
    assert "Crew #2 is out" in world.posts()[-1].text
    await alice.resign(today := await alice.open("daily"))
    assert "2-day streak" in today.text
    assert "Practice: Crew #1" in (await alice.open("daily", number=1)).text


async def test_an_edit_starts_with_the_next_puzzle_even_if_that_was_dealt(world, alice, bob, staff, chosen):
    await alice.resign(await alice.open("daily"))
    await world.env.advance_time(DAY - world.now % DAY - 120)
    await save(staff, *crew(first=20), name="Crew")
    late = await bob.open("daily")
    assert await faces_of(world, late) <= set(crew()[0])
    await bob.resign(late)
    await world.env.advance_time(HOUR)
    assert await faces_of(world, await bob.open("daily")) <= set(crew(first=20)[0])


async def test_a_picture_that_was_taken_out_does_not_come_back_in_practice(world, alice, staff, chosen):
    await alice.resign(game := await alice.open("daily"))
    await save(staff, *crew(19), name="Crew")
    await world.env.advance_time(DAY)
    assert "no longer in its cast" in (await alice.click(game, "Try again")).note


async def test_play_says_when_it_opens_another_puzzle_than_was_shared(world, alice, bob, chosen):
    await world.in_dm(alice).open("daily")
    await alice.resign(everyones := await alice.open("resume"))
    note, game = (await bob.click((await alice.click(everyones, "Share")).message, "Play")).messages
    assert "about another puzzle" in note.text
    assert "Crew #1" in game.text


async def test_removing_the_cast_brings_everyones_puzzle_back_and_says_so(world, alice, bob, staff, chosen):
    await alice.open("daily")
    await staff.click(told := await staff.open("guesswho-admin cast remove", name="Crew"), "Remove it")
    assert "goes back to everyone's puzzle" in told.text
    await bob.resign(theirs := await bob.open("daily"))
    assert "Guess Who #" in theirs.text
    await alice.solve(await alice.open("resume"))
    assert "Alice" not in (await bob.open("leaderboard", view="daily")).text
    await alice.solve(await alice.open("daily"))
    assert "🥇 Alice" in (await bob.open("leaderboard", view="daily")).text

    await world.env.advance_time(DAY)
    await staff.choose_channel(await staff.settings("Announcements"), "Choose a channel", world.channel)
    assert not world.posts()[-1].files
    await save(staff, *crew(), name="Crew")
    await world.env.advance_time(DAY + HOUR)
    assert "Guess Who #" in (await alice.open("daily")).text


@on_both_databases
async def test_a_removed_cast_that_nobody_played_is_deleted_and_the_posts_go_on(world, staff, chosen):
    await staff.choose_channel(await staff.settings("Announcements"), "Choose a channel", world.channel)
    assert "Crew #1 is out" in world.posts()[-1].text
    await staff.click(await staff.open("guesswho-admin cast remove", name="Crew"), "Remove it")
    await world.env.advance_time(DAY + 10 * HOUR)
    await upkeep.sweep(world.bot.app)
    assert not world.sql("SELECT id FROM casts")
    assert not world.sql("SELECT digest FROM pictures")
    assert "Guess Who #1 is out" in world.posts()[-1].text


async def test_a_cpu_game_does_not_offer_a_daily_that_was_played_on_its_last_day(alice, staff, chosen):
    await alice.resign(await alice.open("daily"))
    await staff.choose(await staff.settings("Daily puzzle"), "Everyone's puzzle")
    await alice.resign(game := await alice.open("start"))
    assert "Play again" in game.buttons
    assert "Today's puzzle" not in game.buttons


@pytest.mark.slow
async def test_a_large_cast_is_dealt_afresh_and_no_secret_repeats_in_two_weeks(world, alice, staff):
    await save(staff, *crew(30), name="Crew")
    await staff.choose(await staff.settings("Daily puzzle"), "Crew")
    boards, secrets = set(), set()
    for _ in range(14):
        await world.env.advance_time(DAY)
        await alice.solve(game := await alice.open("daily"))
        _, cast, ended, *_ = await world.bot.app.store.load(game.game_id)
        boards.add(frozenset(await faces_of(world, game)))
        secrets.add(cast.faces[ended.secrets[1]].name)
        assert "You win!" in game.text
    assert len(secrets) == 14
    assert len(boards) > 7
    grades = {grade for (grade,) in world.sql("SELECT grade FROM puzzles")}
    assert grades >= {"warm_up", "comeback", "hard"}


async def test_nothing_is_dealt_for_a_server_that_has_stopped_playing(world, chosen):
    await world.env.advance_time(10 * DAY)
    assert world.sql("SELECT count(*) FROM puzzles") == [(1,)]


@on_both_databases
async def test_it_is_exported_erased_and_purged(world, alice, bob, chosen):
    for player in (alice, bob):
        await player.resign(await player.open("daily"))
    page = await alice.open("privacy")
    [exported] = (await alice.click(page, "Export my data")).message.files.values()
    assert b'"kind": "daily"' in exported
    await alice.click(page, "Erase my data")
    await alice.click(page, "Erase it all")
    assert "one try a day" in (await alice.run("daily")).note
    assert "Your turn to ask" in (await world.in_dm(alice).open("daily")).text

    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    await world.wait(31 * DAY)
    assert not world.sql("SELECT * FROM puzzles WHERE guild_id IS NOT NULL")
    assert not world.sql("SELECT * FROM casts")
    assert not world.sql("SELECT * FROM attempts WHERE user_id = ?", bob.id)
