"""Staff make and change a cast in Discord."""

import io
import json

import pytest
from discord import Permissions
from openpyxl import load_workbook

from tests.bot.marks import on_both_databases
from tests.bot.world import DAY, NAMES, Reply
from tests.features.editor.uploading import (
    PET_NAMES,
    PETS,
    edit,
    picture,
    rich_cast,
    save,
    save_draft,
    upload,
    zipped,
)

BIRDS = "Name,Furry,Talks\nPolly,no,yes\nKiwi,yes,no\nRobin,no,no\nMynah,yes,yes\n"
BIRD_NAMES = ["Polly", "Kiwi", "Robin", "Mynah"]


def live(world):
    """Return the saved cast's names, and who each of its questions is true for."""
    [(cast_id, questions)] = world.sql("SELECT id, CAST(questions AS TEXT) FROM casts WHERE state = 'live'")
    names = [
        name for (name,) in world.sql("SELECT name FROM faces WHERE cast_id = ? ORDER BY place", cast_id)
    ]
    return names, {each["text"]: [names[face] for face in each["yes"]] for each in json.loads(questions)}


async def rename(staff, draft, old, new):
    await staff.click(draft, "Rename")
    form = await staff.choose(draft, old)
    return Reply(staff.world, await staff.actor.submit_modal(form.result, {"name0": new}))


async def test_camera_pictures_become_a_cast_with_no_table(world, alice, staff):
    draft = await edit(staff)
    assert draft.private
    assert draft.buttons == ["Add pictures", "Discard"]
    await staff.fill(draft, "Add pictures", files=[(f"IMG_402{n}.jpg", picture(n)) for n in range(4)])
    await staff.fill(draft, "Add pictures", files=[("image.png", picture(n)) for n in (4, 5)])
    assert draft.alts == ["6 faces: #1, #2, #3, #4, #5, #6."]
    assert "Save" not in draft.buttons

    await staff.click(draft, "Name the pictures")
    names = {f"name{place}": name for place, name in enumerate(["Ada", "Bo", "ada", "Di", "**Ed**"])}
    assert 'already called "ada"' in (await staff.fill(draft, "Type the names", **names)).note
    assert draft.alts == ["2 faces: #3, #6."]
    await world.restart()
    await staff.fill(draft, "Type the names", name0="Cy", name1="Flo")

    await staff.fill(draft, "Add a question", question="Do they wear a hat")
    await staff.choose(draft, "Ada", "Bo", "Cy", "Di")
    assert 'Nothing tells "Ada", "Bo", "Cy", and "Di" apart' in draft.text
    await staff.click(draft, "Done")
    assert "needs 4 faces that the questions tell apart" in draft.text
    assert "Save" not in draft.buttons
    for question, yes in ("Tall?", ["Ada", "Bo", "**Ed**"]), ("Kind?", ["Ada", "Cy"]):
        await staff.fill(draft, "Add a question", question=question)
        await staff.choose(draft, *yes)
    assert "tell everyone apart" in draft.text
    await staff.click(draft, "Done")

    assert r"Ada, Bo, Cy, Di, \*\*Ed\*\*, Flo" in await save_draft(staff, draft)
    assert live(world)[1] == {
        "Do they wear a hat?": ["Ada", "Bo", "Cy", "Di"],
        "Tall?": ["Ada", "Bo", "**Ed**"],
        "Kind?": ["Ada", "Cy"],
    }
    assert (await alice.finish(await alice.start("Di", cast="Pets"))).outcome


async def test_a_saved_cast_is_changed_after_saying_exactly_how(world, staff):
    await save(staff)
    draft = await edit(staff, "PETS")
    await rename(staff, draft, "Tom", "Thomas")
    await staff.click(draft, "Remove")
    await staff.choose(draft, "Ann_*")
    await staff.click(draft, "Change a face")
    await staff.choose(draft, "Nemo")
    await staff.choose(draft, "Furry?", "Kind: fish?")
    await staff.fill(draft, "New picture", files=("IMG_1000.jpg", picture(9)))
    for question, label, typed in (
        ("Kind: cat?", "Reword", {"question": "A cat"}),
        ("Kind: dog?", "Remove the question", None),
    ):
        await staff.click(draft, "Change a question")
        await staff.choose(draft, question)
        await (staff.fill(draft, label, **typed) if typed else staff.click(draft, label))
        if typed:
            await staff.click(draft, "Done")
    assert live(world)[0] == PET_NAMES

    told = (await save_draft(staff, draft)).replace("\\", "")

    assert [line[2:] for line in told.splitlines() if line.startswith("- ")] == [
        *("New answers: Nemo", "Removed: Ann_*", "New picture: Nemo", "Renamed: Tom to Thomas"),
        *("Removed: Kind: dog?", "New answers: Furry?", "Reworded: Kind: cat? to A cat?"),
    ]
    assert live(world) == (
        ["Rex", "Thomas", "Sphynx", "Nemo"],
        {"Furry?": ["Rex", "Thomas", "Nemo"], "A cat?": ["Thomas", "Sphynx"], "Kind: fish?": ["Nemo"]},
    )
    assert world.sql("SELECT name FROM casts WHERE state = 'live'") == [("Pets",)]


@pytest.mark.parametrize(
    ("choice", "names"), [("Add", PET_NAMES + BIRD_NAMES), ("Replace", BIRD_NAMES), ("Cancel", PET_NAMES)]
)
async def test_an_upload_that_could_mean_either_is_asked_about(world, staff, choice, names):
    await save(staff)
    asked = await upload(staff, zipped(BIRD_NAMES, BIRDS))
    assert "That drops Rex, Tom" in asked.text
    assert "drops 3 questions" in asked.text
    await world.restart()
    draft = await edit(staff)
    await staff.click(draft, choice)
    assert "draft has changed" in (await staff.click(asked, "Replace")).note
    await save_draft(staff, draft)
    assert live(world)[0] == names


async def test_a_doubtful_cell_is_noted_until_staff_answer_it(staff):
    await upload(staff, zipped(PET_NAMES, PETS.replace("Tom,yes", "Tom,yse")))
    draft = await edit(staff)
    assert '"Tom" has "yse"' in draft.text
    await staff.click(draft, "Change a face")
    await staff.choose(draft, "Tom")
    await staff.choose(draft, "Furry?", "Kind: cat?")
    await staff.click(draft, "Done")
    assert "Save" in draft.buttons
    assert "yse" not in draft.text


async def test_problems_stay_until_they_are_mended_and_each_has_a_way_out(world, staff):
    files = zipped(["Rex", "Tom", "Sphinx", "Nemo", "Ann_*", "Stray"], PETS), ("Polly.png", b"?")
    await upload(staff, *files)
    draft = await upload(staff, ("Kiwi.png", picture(9)))
    assert all(
        part in draft.text for part in ('"Polly.png" is broken', '"Sphynx" has no picture', "no answers")
    )

    await rename(staff, draft, "Sphinx", "Sphynx")
    await staff.click(draft, "Remove")
    await staff.choose(draft, "Stray")
    await staff.click(draft, "Change a face")
    await staff.choose(draft, "Kiwi")
    await staff.click(draft, "Done")
    assert "Save" not in draft.buttons
    await staff.click(draft, "Go on without what was not read")

    await save_draft(staff, draft)
    assert live(world)[0] == [*PET_NAMES, "Kiwi"]


async def test_in_text_mode_naming_says_which_pictures_and_who_awaits_one(staff):
    await staff.run("settings", text_mode=True)
    draft = await upload(staff, zipped(["Rex", "IMG_4021", "Sphynx", "IMG_4022", "Ann_*"], PETS))
    await staff.click(draft, "Name the pictures")
    assert "#6, \\#7" in draft.text
    assert "Still without a picture: Tom, Nemo" in draft.text


async def test_a_face_with_no_answers_is_one_press_from_them(world, staff):
    await save(staff)
    draft = await upload(staff, ("Kiwi.png", picture(9)))
    await staff.click(draft, "Answer for Kiwi")
    await staff.choose(draft, "Furry?")
    await staff.click(draft, "Done")
    await save_draft(staff, draft)
    assert live(world)[1]["Furry?"] == ["Rex", "Tom", "Kiwi"]


async def test_the_choice_to_replace_shows_what_was_not_read(staff):
    await save(staff)
    asked = await upload(staff, zipped(BIRD_NAMES), ("birds.xls", b"?"))
    assert "Replace" in asked.buttons
    assert "birds.xls" in asked.text


@on_both_databases
async def test_two_staff_who_edit_at_once_lose_nothing(world, staff):
    role = world.guild.create_role("Deputies", permissions=Permissions(manage_guild=True))
    other = world.member("Deputy", roles=[role])
    mine, theirs = await upload(staff, zipped(PET_NAMES, PETS)), await edit(other)
    presses = []
    for person, draft, name in (staff, mine, "Rex"), (other, theirs, "Nemo"):
        await person.click(draft, "Remove")
        presses.append((person, world.env.backend.get_message(world.channel.id, draft.id), draft.press(name)))
    await world.together(*presses)
    assert (await edit(staff)).alts == ["3 faces: Tom, Sphynx, Ann_*."]


async def test_ticks_on_an_old_message_keep_those_made_since(world, staff):
    by_question, by_face = await upload(staff, zipped(PET_NAMES, PETS)), await edit(staff)
    await staff.click(by_question, "Change a question")
    await staff.choose(by_question, "Furry?")
    await staff.click(by_face, "Change a face")
    await staff.choose(by_face, "Nemo")
    await staff.choose(by_face, "Furry?", "Kind: fish?")
    await staff.choose(by_question, "Rex", "Sphynx")
    assert "Yes for Rex, Sphynx, Nemo\n" in by_question.text


async def test_the_template_is_the_casts_table_and_reads_back_unchanged(staff):
    await save(staff)
    table = (await staff.open("guesswho-admin cast template", name="pets")).files["cast.xlsx"]
    assert ("Tom", "yes", "cat") in [row[:3] for row in load_workbook(io.BytesIO(table)).active.values]
    assert "Nothing differs" in await save_draft(staff, await upload(staff, ("cast.xlsx", table)))
    assert "no cast called" in (await staff.run("guesswho-admin cast template", name="Pest")).note


async def test_nothing_is_removed_or_discarded_without_asking(world, staff):
    await save(staff)
    draft = await edit(staff)
    await staff.click(draft, "Discard")
    asked = await staff.open("guesswho-admin cast remove", name="pets")
    assert "a draft of 5 pictures" in asked.text
    assert "5 faces · 4 questions" in asked.text
    assert len(world.sql("SELECT * FROM casts")) == 2
    await staff.click(draft, "Discard it")
    assert "saved or removed since" in (await staff.click(asked, "Remove it")).note
    await edit(staff)
    await staff.click(await staff.open("guesswho-admin cast remove", name="pets"), "Remove it")
    assert world.sql("SELECT state FROM casts") == [("retired",)]


async def test_an_old_message_acts_only_on_what_it_showed(world, alice, staff):
    latest = await upload(staff, zipped(PET_NAMES, PETS))
    saving, ticking, renaming = [await edit(staff) for _ in range(3)]
    await staff.click(saving, "Save")
    await staff.click(renaming, "Rename")
    await staff.fill(ticking, "Add a question", question="Loud?")
    await staff.click(latest, "Remove")
    await staff.choose(latest, "Rex")

    assert "draft has changed" in (await staff.click(saving, "Save it")).note
    assert "no longer in the draft" in (await staff.choose(renaming, "Rex")).note
    [refused] = await world.at_once(latest, (alice, latest.press("Discard")))
    assert "Manage Server" in refused.note
    await staff.choose(ticking, "Rex", "Tom")
    assert "Yes for Tom\n" in ticking.text
    await world.wait(7 * DAY)
    assert "over a week old" in (await staff.click(ticking, "Done")).note
    assert not world.sql("SELECT * FROM faces")


async def test_a_hundred_faces_are_edited_a_page_at_a_time(world, staff):
    await staff.run("settings", text_mode=True)  # which makes every screen its longest
    names, table = rich_cast(100, 40)
    draft = await upload(staff, zipped(names, table))
    assert "questions.txt" in draft.files
    await staff.fill(draft, "Add a question", question="Last?")
    await staff.choose(draft, names[0], names[24])
    for _ in range(3):
        await staff.click(draft, "Next")
    assert draft.options == names[75:]
    assert "Next" not in draft.buttons
    await staff.choose(draft, names[75], names[99])
    await staff.choose(draft, names[99])
    await staff.click(draft, "Done")
    await staff.click(draft, "Change a face")
    await staff.choose(draft, names[0])
    await staff.click(draft, "Next")
    await staff.actor.select(draft.shown, [], custom_id=draft.press("Last?")["custom_id"])
    await staff.click(draft, "Done")
    await staff.click(draft, "Save")
    assert all(name.encode() in draft.files["faces.txt"] for name in names)
    await staff.click(draft, "Save it")
    assert live(world)[1]["Last?"] == [names[24], names[99]]


async def test_no_game_holds_two_lookalikes(alice, staff):
    await save(staff, [*PET_NAMES, "Rover"], PETS + "Rover,yes,dog")
    game = await alice.open("start", cast="Pets")
    assert len(game.options) == 5
    assert len({"Rex", "Rover"} & set(game.options)) == 1


async def test_a_trait_is_added_in_one_go_and_its_values_are_ticked_in_turn(world, staff):
    draft = await upload(staff, zipped(PET_NAMES, PETS))
    await staff.fill(draft, "Add a trait", heading="Home", values="Barn, Pond")
    await staff.choose(draft, "Rex", "Nemo")
    await staff.click(draft, "Next: Pond")
    await world.restart()
    await staff.choose(draft, "Nemo")
    await staff.click(draft, "Done")
    await save_draft(staff, draft)
    assert live(world)[1].items() >= {"Home: Barn?": ["Rex"], "Home: Pond?": ["Nemo"]}.items()


async def test_a_trait_is_turned_off_retyped_and_reworded(world, staff):
    table = "\n".join(map(",".join, zip(PETS.splitlines(), ["Legs", *"44402"], strict=True)))
    draft = await upload(staff, zipped(PET_NAMES, table))
    await staff.click(draft, "Traits")
    assert "Kind · Categories · 3 questions" in draft.text
    for trait, label in ("Furry", "Turn off"), ("Kind", "Turn off"), ("Kind", "Turn on"):
        await staff.choose(draft, trait)
        await staff.click(draft, label)
        await staff.click(draft, "Back")
    await staff.choose(draft, "Legs")
    await staff.choose(draft, "Amounts")
    await staff.fill(draft, "Reword", heading="Paws")
    await staff.click(draft := await edit(staff), "Change a face")
    await staff.choose(draft, "Tom")
    await staff.actor.submit_modal((await staff.choose(draft, "Paws")).result, {"value": "2"})
    await staff.click(draft, "Done")
    await save_draft(staff, draft)
    assert live(world)[1] == {
        "Kind: dog?": ["Rex", "Ann_*"],
        "Kind: cat?": ["Tom", "Sphynx"],
        "Kind: fish?": ["Nemo"],
        "Paws: > 0?": ["Rex", "Tom", "Sphynx", "Ann_*"],
        "Paws: > 2?": ["Rex", "Sphynx"],
    }


async def test_a_picture_is_named_from_a_menu_of_the_rows_that_await_one(world, staff):
    draft = await upload(staff, zipped(["Rex", "IMG_4021", "Sphynx", "Nemo", "Ann_*"], PETS))
    await staff.click(draft, "Name the pictures")
    await staff.choose(draft, "Tom")
    await save_draft(staff, draft)
    assert live(world)[0] == PET_NAMES


async def test_a_table_sent_through_add_pictures_is_treated_as_by_cast_add(world, staff):
    await save(staff)
    draft = await edit(staff)
    await staff.fill(draft, "Add pictures", files=("a.csv", PETS.removesuffix("Ann_*,no,dog\n").encode()))
    assert "That drops Ann" in draft.text
    await staff.click(draft, "Replace")
    await save_draft(staff, draft)
    assert live(world)[0] == PET_NAMES[:4]


@pytest.mark.parametrize(
    ("choice", "fish"), [("Update them", ["Rex", "Nemo"]), ("Add as new", ["Nemo", "Rex (2)"])]
)
async def test_staff_are_asked_who_a_row_with_a_taken_name_is(world, staff, choice, fish):
    await save(staff)
    draft = await upload(staff, ("a.csv", b"Name,Furry,Kind\nRex,yes,fish"))
    assert "Already in the cast, with other answers: Rex." in draft.text
    await staff.click(draft, choice)
    if choice == "Add as new":
        draft = await upload(staff, ("Rex.png", picture(9)))
    await save_draft(staff, draft)
    assert live(world)[1]["Kind: fish?"] == fish


async def test_staff_are_told_of_the_editor_in_the_help(alice, staff):
    assert "cast edit" in (await staff.open("help")).text
    assert "to make a board of your own faces" not in (await alice.open("help")).text


async def test_a_servers_default_cast_is_played_unless_another_is_chosen(world, alice, bob, carol, staff):
    await save(staff)
    await staff.choose(await staff.settings("Games"), "Pets")
    await save(staff, PET_NAMES[:4], PETS.removesuffix("Ann_*,no,dog\n"))
    await world.restart()
    assert (await alice.open("start")).options == PET_NAMES[:4]
    assert (await bob.open("start", cast="Classic")).options == NAMES
    assert (await staff.open("start", disguises=True)).options == NAMES
    await staff.choose(await staff.settings("Games"), "The classic board")
    assert (await carol.open("start")).options == NAMES


async def test_a_default_with_no_questions_is_for_duels_and_goes_when_it_is_removed(world, alice, staff):
    await save(staff, table=None)
    await staff.choose(await staff.settings("Games"), "Pets")
    assert (await alice.open("start")).options == NAMES
    duel = await world.duel()
    assert "Type a question" in duel.buttons
    assert "Sphynx" in duel.alts[-1]
    await staff.click(await staff.open("guesswho-admin cast remove", name="Pets"), "Remove it")
    await save(staff)
    assert (await staff.open("start")).options == NAMES
