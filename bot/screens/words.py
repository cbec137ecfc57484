"""Small tools for wording: users' text, times, and lists that must fit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.play.header import Header
from bot.text import Plural, Reader

_MARKUP = re.compile(r"[\\*_~`|\[\]()<>#@:/]|^[-+]|(?<=\d)\.(?= )")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


@lru_cache(512)  # a screen names its players many times
def escape(text: str) -> str:
    """Make users' text show as it was typed, on one line, without disturbing the text around it."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(_DIRECTION_MARKS.sub("", text).split()))
    if not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"
    return text


def clip(text: str, most: int) -> str:
    """Shorten text to a limit of Discord's, which counts most emoji as two."""
    if 2 * len(text) <= most or length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def topic(question: str, most: int = 40) -> str:
    """Shorten a question for a list, where its answer takes the place of its question marks."""
    return escape(clip(question.strip("?¿？؟ \u00a0\u202f") or question, most))


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fit(reader: Reader, parts: Sequence[str], most: int, separator: str = "\n") -> str:
    """Join as many parts as fit, and say how many more there are."""

    def more(number: int) -> str:
        return reader.say(Plural("and {n} more", "and {n} more"), n=number)

    if length(whole := separator.join(parts)) <= most:
        return whole
    shown = pages(parts, most - length(separator + more(len(parts))), separator)[0]
    gap = " " if separator == reader.comma else separator
    return separator.join(shown) + gap + more(len(parts) - len(shown))


def pages(parts: Iterable[str], most: int, separator: str = "\n") -> list[list[str]]:
    """Group parts so that each group, joined, fits."""
    groups: list[list[str]] = [[]]
    used = 0
    for part in parts:
        part = clip(part, most)
        if used + length(part) > most:
            groups.append([])
            used = 0
        groups[-1].append(part)
        used += length(part) + len(separator)
    return groups


def stopwatch(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"⏱ {hours}:{minutes:02}:{seconds:02}" if hours else f"⏱ {minutes}:{seconds:02}"


def when(moment: int) -> str:
    """Let each reader's client count down to a moment."""
    return f"<t:{moment}:R>"


def link_to(header: Header) -> str:
    path = filter(None, (header.guild_id or "@me", header.channel_id, header.message_id))
    return "https://discord.com/channels/" + "/".join(map(str, path))
