"""A seeded random walk over every command and control, which ends in a recount.

`WALK_SEED` makes it another walk, and `WALK_STEPS` (after each scene) a longer one. A seed fixes the choices,
but not who wins a race.
"""

import os

import pytest

from bot.screens.controls import Action
from tests.bot.marks import on_both_databases
from tests.bot.scenes import SCENES
from tests.bot.walk import Walk

SEED, STEPS = int(os.environ.get("WALK_SEED", 1)), int(os.environ.get("WALK_STEPS", 10))
SECOND_CHANCES = 60

# What the walk need not reach, and why.
OUT_OF_REACH = {Action.TEXT_PAGE: "needs a cast of 24 long names and questions, which takes seconds to read"}

pytestmark = pytest.mark.slow


@on_both_databases
async def test_whatever_people_do_is_answered_and_the_totals_add_up(world):
    walk = Walk(world, SEED)
    for build in walk.rng.sample(list(SCENES), len(SCENES)):
        await walk.set_scene(build)
        for _ in range(STEPS):
            await walk.step()
    for _ in range(SECOND_CHANCES):
        if not (missed := walk.missed - set(OUT_OF_REACH)):
            break
        if leading := [build for build, actions in SCENES.items() if actions & missed]:
            await walk.set_scene(walk.rng.choice(leading))
        await walk.try_what_is_missed(or_was_shown=missed.difference(*SCENES.values()))
        for _ in range(3):
            await walk.step()

    await walk.recount()
    assert set(walk.outcomes) == {"done", "refused"}
    assert not walk.missed - set(OUT_OF_REACH)
