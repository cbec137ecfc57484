"""The simulator and the strategy page."""

import re
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot import worker
from bot.features.theory.service import Running
from tests.features.editor.uploading import save

pytestmark = [pytest.mark.slow, pytest.mark.real_worker]


@pytest.mark.parametrize(
    ("options", "exact", "series", "swapped"),
    [
        ({"first": "optimal", "bound": 100}, 0.7984, "94.08%", "45.36%"),
        ({"second": "optimal"}, 364 / 576, "73.62%", "36.81%"),
    ],
)
async def test_a_simulation_agrees_with_the_exact_chance(alice, options, exact, series, swapped):
    shown = await alice.open("simulate", games=2000, **options)
    first, second = (int(wins.replace(",", "")) for wins in re.findall(r"\*\*([\d,]+) wins", shown.text))
    assert first + second == 2000
    assert first / 2000 == pytest.approx(exact, abs=0.04)
    assert f"**{exact:.2%}**" in shown.text
    assert series in shown.text
    assert "95% confidence" in shown.text
    assert f"seats swapped, their exact chance is **{swapped}**" in shown.text
    assert len(shown.files) == 1


async def test_a_simulation_with_a_casual_side_claims_no_exact_figure(alice):
    shown = await alice.open("simulate", first="casual", games=37)
    assert "no exact figure" in shown.text
    assert re.search(r"five \*\*\d+% to \d+%", shown.text)
    assert not re.search(r"\d\.\d", shown.text + shown.alts[0])


async def test_with_no_levels_a_simulation_leads_with_moving_second(alice):
    shown = await alice.open("simulate", bound=100, games=500)
    assert re.findall(r"\*\*([\d.]+)%", shown.text) == ["45.36", "20.16", "79.84", "79.84", "62.60", "73.76"]
    rates = [int(wins) / 500 for wins in re.findall(r"\*\*(\d+) wins\*\* in 500", shown.text)]
    assert rates == pytest.approx([0.7984, 0.4536], abs=0.07)
    assert len(shown.files) == 1


async def test_a_large_cast_is_named_as_one_deal_and_look_ahead_is_explained(alice, staff):
    names = [f"Face {face}" for face in range(40)]  # each alone has their own badge
    rows = [[name, *("yes" if name == other else "no" for other in names)] for name in names]
    table = "\n".join(map(",".join, [["Name", *(f"Badge {face}" for face in range(40))], *rows]))
    await save(staff, names, table, name="Big *club*")
    shown = await alice.open("simulate", cast="Big *club*", second="casual", games=5)
    assert "Big \\*club\\*: one deal of 24 of its 40 faces" in shown.text
    assert "Look-ahead v Casual" in shown.text
    assert "too rich to solve" in shown.text
    game = await alice.open("start", cast="Big *club*", level="optimal")
    assert "(look-ahead)" in game.text
    assert "too rich to solve" in game.text


async def test_a_simulation_that_takes_too_long_says_what_to_try(world, alice, monkeypatch):
    monkeypatch.setattr(worker, "run", AsyncMock(side_effect=worker.OutOfTime))
    assert "fewer `games`" in (await alice.run("simulate")).note
    assert not world.bot.app.state(Running)


async def test_a_simulation_whose_worker_is_killed_says_to_try_again(world, alice, monkeypatch):
    monkeypatch.setattr(worker, "run", AsyncMock(side_effect=worker.Killed))
    assert "cut short on my side" in (await alice.run("simulate")).note
    assert not world.bot.app.state(Running)


async def test_few_simulations_run_at_once(world, alice):
    world.bot.app.state(Running).update((1, 2))
    assert "busy" in (await alice.run("simulate")).note


@pytest.mark.parametrize(
    ("position", "title", "chances"),
    [
        ({"mine": 24}, "Halve: ask about 12 of your 24", ["63.19", "58.33"]),
        ({"mine": 32, "theirs": 17}, "Halve: ask about 16 of your 32", ["37.50"]),
        ({"mine": 17, "theirs": 16}, "Halve: ask about 8 of your 17", ["62.50"]),
        ({"mine": 4, "theirs": 2}, "Gamble: ask about 1 of your 4", ["25.00", "0.00", "0.00"]),
        ({"mine": 10_000, "theirs": 5}, "Gamble: ask about 4 of your 10,000", ["0.04"]),
    ],
)
async def test_the_strategy_page_says_what_to_do_and_what_halving_scores(alice, position, title, chances):
    shown = await alice.open("strategy", **position)
    assert title in shown.text
    assert "Halving on every turn" in shown.text
    assert re.findall(r"\*\*([\d.]+)%", shown.text)[: len(chances)] == chances
    assert not re.search(r"weeds|upper hand|\bbid\b|[bp]\\\*", " ".join([shown.text, *shown.alts]))
    assert len(shown.files) == 2


async def test_the_lessons_game_starts_with_the_cpus_question(alice):
    page = (Path(__file__).parents[3] / "docs/strategy.md").read_text(encoding="utf-8")
    command, *options = re.search(r"`/guesswho (numbers .*?)`", page)[1].split()
    game = await alice.open(command, **dict(option.split(":") for option in options))
    assert "Your turn to answer" in game.text
    assert "halving" in game.text


async def test_the_strategy_page_opens_on_a_gamble(alice):
    page = (await alice.open("strategy")).text
    assert "Gamble: ask about 4 of your 24" in page
    assert page.count("binary search") == 1
