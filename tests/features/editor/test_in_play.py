"""A server's own cast in play: when it is ranked, and how a player reads its table."""

from tests.bot.marks import on_both_databases
from tests.bot.world import points_in
from tests.features.editor.uploading import crew, save
from tests.storage.recount import assert_totals_match


async def make_default(staff, size=20):
    await save(staff, *crew(size), name="Crew")
    await staff.choose(page := await staff.settings("Games"), "Crew")
    return page


@on_both_databases
async def test_the_default_cast_earns_points_and_ratings_and_holds_the_night(world, alice, bob, staff):
    assert "It is ranked" in (await make_default(staff)).text
    await alice.finish(game := await alice.start("Mate 03"))
    assert f"**Alice** · **{points_in(game):,}**" in (await alice.open("leaderboard")).text
    assert "**Server casts** · 1 game" in (await alice.open("stats")).text

    await alice.resign(duel := await world.duel())
    assert "1000 → **1053**" in duel.text
    assert "Crew" in (await bob.open("night")).text
    await assert_totals_match(world.bot.app.database)


async def test_a_small_default_is_unranked_and_staff_are_told_what_it_lacks(world, alice, staff):
    assert "tell 4 more faces apart" in (await make_default(staff, 12)).text
    await alice.finish(await alice.start("Mate 03"))
    assert "Nobody is here" in (await alice.open("leaderboard")).text
    await alice.resign(duel := await world.duel())
    assert "Unrated" in duel.text


async def test_a_game_is_ranked_or_not_from_its_start(world, alice, bob, staff):
    await save(staff, *crew(), name="Crew")
    before = await alice.start("Mate 03", cast="Crew")
    await staff.choose(page := await staff.settings("Games"), "Crew")
    during = await bob.start("Mate 03")
    await staff.choose(page, "The classic board")
    await world.restart()
    await alice.finish(before)
    await bob.finish(during)
    await bob.choose(again := (await bob.click(during, "Play again")).message, "Mate 03")
    await bob.finish(again)
    assert world.sql("SELECT user_id, games FROM totals WHERE period = 'all' AND level = 'all'") == [
        (bob.id, 1)
    ]


async def test_a_question_comes_with_the_value_for_the_players_own_face(world, alice, bob, staff):
    await make_default(staff)
    asker, answerer = await world.players(duel := await world.duel())
    await asker.choose(duel, next(each for each in duel.options if each.startswith("Height")))
    match = await world.bot.app.store.load(duel.game_id)
    number = int(match.cast.faces[match.game.secrets[match.game.waiting_for]].name[-2:])
    height = f"{150 + 2 * number} cm"

    assert f": {height}**" not in duel.text
    assert f"Height\\: {height}**" in (await answerer.click(duel, "My face")).note
    assert "📋" not in (await asker.click(duel, "My face")).note
    assert f"the cast says **Height\\: {height}**" in (await answerer.answer(duel, truly=False)).note

    game = await world.carol.start("Mate 00", first="cpu")
    values = ["Team\\: Deck", "Drink\\: tea", "swim? yes", "snore? yes", "Height\\: 150 cm"]
    assert any(f"{value}**" in game.text for value in values)


async def test_whos_who_groups_the_standing_faces(world, alice, bob, staff):
    await make_default(staff)
    game = await alice.start("Mate 03")
    guide = (await alice.click(game, "Who's who")).message
    assert guide.private
    assert "someone else's" in (await bob.click(game, "Who's who")).note
    assert "**Team\\: Deck?** · 5\nMate 00, Mate 04, Mate 08, Mate 12, Mate 16\n" in guide.text
    await alice.choose(guide, "Height")
    assert "Mate 19 \\(188 cm\\)" in guide.text

    await alice.choose(game, "Can they swim?")
    await world.restart()
    await alice.choose(guide, "Can they swim?")
    assert guide.text.count("Mate") == 10
    assert guide.text.count(" · ") == 1
    assert "Who's who" not in (await bob.start(cast="Classic")).buttons


async def test_questions_about_a_single_face_are_dealt_last(alice, staff):
    table = "Name,Is he king?,Tall?,Old?\nAl,yes,yes,yes\nBo,no,yes,no\nCy,no,no,yes\nDi,no,no,no"
    await save(staff, ["Al", "Bo", "Cy", "Di"], table)
    assert (await alice.start("Al", cast="Pets")).options == ["Tall?", "Old?", "Is he king?"]
