"""Regenerate the README's pictures from the demo: `make screenshots`."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from bot.casts.disguises import disguised
from engine.puzzles import CPU, Puzzle, cpu_move
from engine.strategy import advise
from tests.browser.demo import demo, visit
from tests.engine.fairness import after, halving

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TALL_PHONE = (430, 1500)
SEED = 1
THURSDAY = 3  # a comeback


def snap(visitor):
    visitor.page.mouse.move(0, 0)
    return Image.open(BytesIO(visitor.message.screenshot())).convert("RGB")


def padded(picture, size):
    canvas = Image.new("RGB", size, picture.getpixel((picture.width - 2, picture.height - 4)))
    canvas.paste(picture)
    return canvas


def side_by_side(pictures):
    width, height = pictures[0].width, max(each.height for each in pictures)
    sheet = padded(pictures[0], (width * len(pictures), height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * width, 0))
    return sheet


def questions_of(player, home):
    """Read today's puzzle from the demo's database, and return the questions that a player asks in it."""
    with closing(sqlite3.connect(next(Path(home).rglob("demo.db")))) as connection:
        query = "SELECT setup, player_secret, cpu_secret, seed FROM puzzles ORDER BY day LIMIT 1"
        [(setup, *secrets, seed)] = connection.execute(query)
    cast = disguised(tuple(json.loads(setup)["looks"]))
    game = Puzzle(cast.board, tuple(secrets), seed, CPU).start
    while not game.outcome:
        move = cpu_move(seed, game.position) if game.mover == CPU else player(game.position)
        if game.mover != CPU:
            yield cast.questions[move.question.index].text
        game = after(game, move)


def main():
    with (
        TemporaryDirectory() as home,
        demo(home, seed=SEED, days_ahead=(THURSDAY - datetime.now(UTC).weekday()) % 7) as address,
        visit(address, TALL_PHONE, 1.5) as alex,
    ):
        alex.run("/guesswho daily")
        first = snap(alex)
        for question in questions_of(lambda position: halving(position)[0], home):
            alex.choose(question)
        alex.click("Review")
        review = snap(alex)
        alex.become("Sam")
        alex.run("/guesswho daily")
        for question in questions_of(lambda position: advise(position, Random(0)).move, home):
            alex.choose(question)
        won = snap(alex)
        alex.become("Alex")

        alex.run("/guesswho start")
        frames = [snap(alex)]
        alex.choose("Hana")
        while "win" not in alex.headline:
            frames.append(snap(alex))
            alex.move("Hana")
        frames.append(snap(alex))

    side_by_side([first, review, won]).save(IMAGES / "daily.png", optimize=True)
    size = (frames[0].width, max(frame.height for frame in frames))
    film = [padded(frame, size).quantize(dither=Image.Dither.NONE) for frame in frames]
    pauses = [1800] * (len(film) - 1) + [4000]
    film[0].save(IMAGES / "game.gif", save_all=True, append_images=film[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
