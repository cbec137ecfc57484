import asyncio
import gc
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from PIL import Image

from benchmarks.boards import photographs
from bot import priority
from bot.casts.cast import Cast, Face
from bot.casts.classic import classic
from bot.commands import reply
from bot.render import faces, lettering, numbers, paint, stage, tiles
from bot.render.ready import NotReady, cached, ready_only
from bot.screens.screen import Art, Screen
from bot.text import ENGLISH
from tests.render.samples import LABELS, cast_of, drawing, photograph

CACHES = {
    each
    for module in (faces, lettering, numbers, paint, stage, tiles)
    for each in vars(module).values()
    if callable(each) and hasattr(each, "cache")
}


def forget():
    for each in CACHES:
        each.cache_clear()


@pytest.fixture
def encodes(monkeypatch):
    """Start with nothing drawn, and list the size of each image that is saved."""
    forget()
    sizes, save = [], Image.Image.save

    def counted(image, *args, **options):
        sizes.append(image.size)
        save(image, *args, **options)

    monkeypatch.setattr(Image.Image, "save", counted)
    return sizes


def draw_a_game(cast, luck):
    count = len(cast.faces)
    standing, dropped, own = luck.getrandbits(count), luck.getrandbits(count), luck.randrange(count)
    return [
        faces.board(cast, standing),
        faces.board(cast, standing, dropped, own=own),
        faces.strip(cast, standing, dropped, seat=1),
        faces.card(cast, own),
        faces.finale(cast, (own, 0), 0, labels=LABELS, standing=(standing, dropped), headline="You win!"),
    ]


def test_once_its_faces_have_been_seen_no_deal_encodes_anything(encodes):
    luck, people = Random(0), cast_of(30).faces
    for seen in (people[:24], people[6:]):
        faces.warm_up(Cast(seen))
        draw_a_game(Cast(seen), luck)
    assert encodes
    encodes.clear()

    with ready_only():
        for _ in range(10):
            draw_a_game(Cast(tuple(Face(face.name, face.picture) for face in luck.sample(people, 24))), luck)

    assert encodes == []


def test_a_first_game_is_ready_after_warming_up(encodes):
    faces.warm_up(cast := cast_of(6))
    encodes.clear()
    with ready_only():
        faces.board(cast, 0b11, 0b1100, own=5)
        faces.strip(cast, 0b11, 0b1100, seat=1)
        faces.card(cast, 5)
    assert encodes == []


def test_a_game_decodes_each_face_once_and_its_two_secrets_again(monkeypatch):
    cast, opened, open_image = cast_of(24), [], Image.open
    forget()
    monkeypatch.setattr(Image, "open", lambda file: opened.append(file) or open_image(file))
    faces.board(cast, 0b111, own=5)
    faces.strip(cast, 0b11, 0b1100, seat=1)
    faces.card(cast, 5)
    faces.finale(cast, (5, 0), 0, labels=LABELS, standing=(1, 2), headline="You win!")
    assert len(opened) == 24 + 2


async def test_presses_at_once_on_a_new_board_draw_each_face_once(monkeypatch):
    cast, opened, open_image = cast_of(24), [], Image.open
    forget()
    monkeypatch.setattr(Image, "open", lambda file: opened.append(file) or open_image(file))
    screen = Screen().show(Art(ENGLISH, "board", lambda: faces.board(cast, 1), "A board", spliced=True))
    await asyncio.gather(*(reply.draw(screen) for _ in range(10)))
    assert len(opened) == 24


def test_a_face_that_moves_to_another_number_needs_only_a_plate(encodes):
    people = [Face("สมชาย", photograph(0)), *cast_of(23).faces]
    faces.board(Cast(tuple(people)), 2**24 - 1)
    encodes.clear()
    faces.board(Cast(tuple(reversed(people))), 2**24 - 1)
    assert len(encodes) == 1


def test_someone_who_joins_a_party_costs_one_tile(encodes):
    guests = cast_of(30).faces
    faces.whole_cast(Cast(guests[:1]))
    for count in range(2, 31):
        encodes.clear()
        faces.whole_cast(Cast(guests[:count]))
        assert encodes == [(176, 192)]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: faces.board(cast_of(4), 15),
        lambda: faces.whole_cast(cast_of(4)),
        lambda: numbers.board(1000, 30, seat=0, theirs=6),
        lambda: numbers.finale((1, 2), 0, labels=LABELS, headline="You win!"),
    ],
)
def test_what_is_not_ready_is_refused_until_it_has_been_drawn(draw):
    forget()
    with pytest.raises(NotReady), ready_only():
        draw()
    drawn = draw()
    with ready_only():
        assert draw() == drawn


def test_the_least_recently_used_goes_when_the_bytes_run_out():
    made = []

    @cached(megabytes=2.5)
    def megabyte(name):
        made.append(name)
        return ((bytes(500_000),), Image.new("L", (1000, 500)))

    for name in "abacab":
        megabyte(name)
    assert made == list("abcb")


def test_a_cache_holds_no_more_memory_than_its_bound():
    @cached(megabytes=0.5)
    def tile(face, seat):
        return tuple(bytes(100 + row) for row in range(12))

    tracemalloc.start()
    for number in range(1000):
        tile(Face(str(number), bytes(10_000)), 0)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 300_000 < held < 500_000


def test_the_classic_cast_takes_a_few_megabytes():
    forget()
    draw_a_game(classic(), Random(0))
    faces.board(classic(), 1, seat=1)
    faces.whole_cast(classic())
    assert sum(each.cache.currsize for each in CACHES) < 4_000_000


def test_the_tiles_of_twenty_casts_of_a_hundred_photographs_fit():
    forget()
    faces.warm_up(cast := photographs(20, Random(0)))
    faces.board(cast, 1, seat=1)
    for each in (faces._candidate, faces._secret):
        assert each.cache.currsize * 100 < each.cache.maxsize


def test_no_cache_keeps_a_face_alive():
    cast = Cast(tuple(Face(f"Passing {number}", drawing(number)) for number in range(4)))
    draw_a_game(cast, Random(0))
    faces.whole_cast(cast)
    alive = [weakref.ref(each) for each in (cast, *cast.faces)]
    del cast
    gc.collect()
    assert [each() for each in alive] == [None] * 5


def test_threads_draw_the_same_bytes_as_one_alone():
    def draw(turn):
        numbered = numbers.board(50 * (turn + 1), 30, seat=turn % 2, theirs=6)
        return [*draw_a_game(cast_of(4, (drawing, photograph)[turn % 2]), Random(turn)), numbered]

    forget()
    alone = list(map(draw, range(4)))
    forget()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(4))) == alone


def test_drawing_waits_for_a_commit(monkeypatch):
    monkeypatch.setattr(priority, "LONGEST_PAUSE", 60)
    drawn = threading.Event()
    draw = cached(megabytes=1)(lambda _name: drawn.set())

    with ThreadPoolExecutor(1) as thread:
        with priority.urgent():
            thread.submit(draw, "tile")
            assert not drawn.wait(0.2)
        assert drawn.wait(30)


def test_drawing_goes_on_beside_commits_that_never_stop():
    draw = cached(megabytes=1)(str.upper)

    with ThreadPoolExecutor(1) as thread, priority.urgent():
        assert thread.submit(draw, "tile").result(30) == "TILE"
