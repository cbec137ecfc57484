"""A server's announcements. They name players, and ping none."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from operator import attrgetter

from bot.features.announce.service import Day, Season, Solution
from bot.features.daily import screens as daily_screens
from bot.features.puzzle.screens import graded
from bot.features.solo.screens import play_button
from bot.play.clock import DAY
from bot.render import faces
from bot.screens.controls import Action, button, channel_menu, role_menu
from bot.screens.labels import MEDALS
from bot.screens.screen import Art, Screen
from bot.screens.settings_menus import add_hour_menu
from bot.screens.words import escape, when
from bot.storage.settings import ServerSettings
from bot.storage.standings import Podium
from bot.text import N_, Plural, Reader

_STREAK = Plural("🔥 This server has a {n}-day streak.", "🔥 This server has a {n}-day streak.")
_UNPINGABLE = N_("⚠️ I can't ping {role}. In the role's settings, allow anyone to @mention it.")
_MORE = Plural("and {n} more on that score", "and {n} more on that score")


def day(reader: Reader, news: Day) -> Screen:
    """Today comes last, since a phone shows a message's end."""
    say, screen = reader.say, Screen()
    if news.last_week and any(podium.entries for podium in news.last_week):
        screen.text("### " + say("🏆 Last week's winners"))
        screen.text(*_titled(reader, say("Daily puzzles, added up"), news.last_week.dailies))
        screen.text(*_titled(reader, say("Points against the CPU"), news.last_week.points))
    if news.answer:
        _answer(screen, reader, news, news.answer)
    return screen.text(
        "### " + headline(reader, news),
        say(_STREAK, n=news.streak) if news.streak else say("The same puzzle for all, and one try each."),
        "-# " + say("Next puzzle {when}", when=when(news.puzzle.opened_at + DAY)),
    ).row(daily_screens.play_button(reader, news.puzzle))


def season(reader: Reader, news: Season) -> Screen:
    say = reader.say
    if news.points.entries or news.duels.entries:
        title = say("🏆 The champions of season {season}", season=news.number)
    else:
        title = say("🏁 Season {season} is over", season=news.number)
    return (
        Screen(f"### {title}")
        .text(*_titled(reader, say("Points against the CPU"), news.points))
        .text(*_titled(reader, say("Duel ratings"), news.duels, str))
        .text(say("Season {season} has begun, and everyone starts level.", season=news.number + 1))
        .row(play_button(reader))
    )


def headline(reader: Reader, news: Day) -> str:
    text = reader.say("☀️ {title} is out", title=daily_screens.title(reader, news.puzzle))
    return graded(reader, text, news.puzzle.grade)


def _answer(screen: Screen, reader: Reader, news: Day, answer: Solution) -> None:
    say, name = reader.say, answer.cast.faces[answer.face].name
    draw = partial(faces.card, answer.cast, answer.face)
    card = Art(reader, f"answer-{answer.puzzle.number}", draw, name, spliced=True)
    if answer.puzzle.opened_at + DAY == news.puzzle.opened_at:
        title = say("Yesterday's answer: {name}", name=escape(name))
    else:
        puzzle = daily_screens.title(reader, answer.puzzle)
        title = say("The answer to {title}: {name}", title=puzzle, name=escape(name))
    screen.text(f"### {title}", *(_lines(reader, news.podium) or [say("Nobody here scored.")]), beside=card)


def _titled(
    reader: Reader, title: str, podium: Podium, write: Callable[[int], str] | None = None
) -> list[str]:
    return [f"-# {title}", *_lines(reader, podium, write)] if podium.entries else []


def _lines(reader: Reader, podium: Podium, write: Callable[[int], str] | None = None) -> list[str]:
    write = write or reader.number
    lines = [
        f"{MEDALS[rank]} {reader.comma.join(escape(each.name) for each in tied)} · **{write(score)}**"
        for (rank, score), tied in groupby(podium.entries, attrgetter("rank", "score"))
    ]
    return [*lines, "-# " + reader.say(_MORE, n=podium.more)] if podium.more else lines


def summary(reader: Reader, current: ServerSettings, now: int, *, stopped: bool) -> str:
    say, channel = reader.say, f"<#{current.announce_channel_id}>"
    if not current.announce_channel_id:
        return say("Off: no daily puzzle results, weekly winners or season's champions are posted.")
    if stopped:
        return say(
            "⚠️ **Stopped:** I can't post in {channel}. It is deleted, or I lack **View Channel** or "
            "**Send Messages** there. Choose a channel to start again.",
            channel=channel,
        )
    return say(
        "In {channel} each day at {time}, your time. They pause after a week with no players.",
        channel=channel,
        time=f"<t:{current.next_time(now, current.announce_hour)}:t>",
    )


def settings(
    screen: Screen, reader: Reader, current: ServerSettings, now: int, *, stopped: bool, may_ping: bool
) -> None:
    say, channel_id, role_id = reader.say, current.announce_channel_id, current.announce_role_id
    chosen, midnight = None if stopped else channel_id, now // DAY * DAY
    screen.text(summary(reader, current, now, stopped=stopped))
    screen.row(channel_menu(say("Choose a channel"), chosen, Action.SET_ANNOUNCE_CHANNEL))
    add_hour_menu(screen, reader, current.announce_hour, current.time_zone, Action.SET_ANNOUNCE_HOUR)
    screen.text("-# " + say("A new puzzle comes out at {time}, your time.", time=f"<t:{midnight}:t>"))
    if role_id and not may_ping:
        role = say(_UNPINGABLE, role=f"<@&{role_id}>")
    else:
        role = say("Each post, and the weekly game night, can ping a role that members take to be reminded.")
    screen.text(role).row(role_menu(say("Choose a role to ping"), role_id, Action.SET_ANNOUNCE_ROLE))
    screen.row(button(say("Turn announcements off"), Action.SET_ANNOUNCE_CHANNEL, 0) if channel_id else None)
