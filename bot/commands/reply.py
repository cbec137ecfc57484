"""Delivering screens in answer to one interaction. Every reply to Discord goes through here."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from discord.utils import MISSING

from bot.casts.cast import NotLoaded, PictureLoader
from bot.commands import permissions
from bot.play.refusals import Refused, Why
from bot.render.ready import NotReady, ready_only
from bot.screens import refusals
from bot.screens.screen import Files, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINE = 3  # seconds that Discord allows for a first response
DEFER_AFTER = 1.5
STALLED_AFTER = 2.2  # when a first response still on its way gives way to a defer
RETRIES = 3
NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10003, 10008, 40060
MISSING_PERMISSIONS, INVALID_BODY, UPLOADS_LIMITED = 50013, 50035, 400001

Parts = Callable[[], dict[str, Any]]  # of a message, made for each try since sending uses its files up

# One thread draws tiles, so that presses at once find them drawn by the first. Charts don't hold it up.
# Lowering their priority slows presses down: a thread that is put aside may be holding the GIL.
_TILE_THREAD, _CHART_THREAD = (ThreadPoolExecutor(1, name) for name in ("tiles", "charts"))
# The store shares a loader while anything holds it, and a new game soon wants its secrets' pictures again.
_LAST_LOADED: deque[PictureLoader] = deque(maxlen=8)


class Reply:
    def __init__(
        self,
        interaction: discord.Interaction,
        command_ids: Mapping[str, int],
        limited: MutableMapping[int, bool],
        private: bool,
    ) -> None:
        self.interaction = interaction
        self._command_ids = command_ids
        self._limited = limited  # the servers whose uploads Discord has lately refused
        self._pressed_id = interaction.message.id if interaction.message else None
        self.private = private  # whether a command's reply will be; a defer must say so in advance
        self.hidden = False  # whether the last post is private, which Discord can force
        self._stalled_at: float | None = asyncio.get_running_loop().time() + STALLED_AFTER
        self._answered = self._pinged = False
        self._placeholder: bool | None = None  # the privacy of a message of ours that awaits its content
        self._sending = asyncio.Lock()
        self._timer: asyncio.Handle | asyncio.Task[None]  # a task for every press would cost more
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._running_late)

    async def post(self, screen: Screen, *, private: bool | None = None) -> int | None:
        """Send a new message, and return its id."""
        private = self.private if private is None else private
        return await self._deliver(screen, lambda parts: self._post(screen, parts, private))

    async def send_private(self, screen: Screen) -> None:
        await self.post(screen, private=True)

    async def update(self, screen: Screen) -> None:
        """Redraw the message whose control was pressed."""
        await self._deliver(screen, self._update)

    async def ping(self, user_id: int, text: str) -> int | None:
        """Follow an update with plain text that notifies a user. Return its id, if it is public."""
        async with self._sending:
            sent = await self.interaction.followup.send(
                text, allowed_mentions=notifying(user_id), suppress_embeds=True, wait=True
            )
        return None if sent.flags.ephemeral else sent.id

    async def open_form(self, modal: discord.ui.Modal) -> None:
        async with self.unmanaged():  # a form can only be the first response
            await self.interaction.response.send_modal(modal)

    @asynccontextmanager
    async def unmanaged(self) -> AsyncIterator[discord.Interaction]:
        """Let the caller make the first response itself, with no defer, retry or fallback."""
        async with self._sending:
            if self._answered:
                raise Refused(Why.PRESS_AGAIN)
            try:
                yield self.interaction
            finally:
                self._answered = self.interaction.response.is_done()

    async def edit_elsewhere(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        """Try to edit another message, and return whether that worked. Nothing may depend on it."""
        if permissions.is_guest(self.interaction):
            return False
        message = self.interaction.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        parts = partial(self._parts, screen, here=channel_id == self.interaction.channel_id)
        try:
            await with_files_or_without(
                await draw(screen), lambda files, refusal: message.edit(**parts(files, refusal))
            )
        except DISCORD_ERRORS as error:
            log.info("Left message %s as it was: %s", message_id, error)
            return False
        return True

    async def channel_is_gone(self, channel_id: int) -> bool:
        try:
            await self.interaction.client.fetch_channel(channel_id)
        except discord.HTTPException as error:
            return error.code == UNKNOWN_CHANNEL
        return False

    def finish(self) -> None:
        self._timer.cancel()

    def _running_late(self) -> None:
        self._timer = asyncio.create_task(self._defer_in_turn())

    async def _defer_in_turn(self) -> None:
        async with self._sending:
            await self._defer()

    async def _defer(self) -> None:
        if self._answered:
            return
        self._stalled_at = None
        with suppress(*DISCORD_ERRORS):  # the reply itself will meet the same fault, and deal with it
            async with asyncio.timeout(DEADLINE):
                await self.interaction.response.defer(ephemeral=self.private)
            self._answered = True
            self._placeholder = None if self._pressed_id else self.private

    async def _catch_up(self) -> None:
        """Find out what became of a first response that Discord took without our hearing of it."""
        original = await self.interaction.original_response()
        self._answered = True
        self._placeholder = None if original.id == self._pressed_id else original.flags.ephemeral

    async def _deliver(self, screen: Screen, send: Callable[[Parts], Awaitable[T]]) -> T:
        refusal = self._sure_refusal()
        files = {} if refusal else await draw(screen)
        async with self._sending:
            for _ in range(RETRIES):
                try:
                    async with asyncio.timeout_at(None if self._answered else self._stalled_at):
                        return await send(partial(self._parts, screen, files, refusal))
                except discord.HTTPException as error:
                    if files and error.code in refusals.NO_FILES:
                        files, refusal = {}, error.code
                        self._note_refusal(error)
                    elif error.code == ALREADY_ANSWERED:
                        await self._catch_up()
                    else:
                        raise
                except NETWORK_ERRORS as error:
                    log.warning("Sending a reply again, after: %r", error)
                    await self._defer()
            return await send(partial(self._parts, screen, files, refusal))

    def _sure_refusal(self) -> int | None:
        """Return the code that would refuse any file. Discord bans a bot that is refused too often."""
        if not permissions.may_attach(self.interaction):
            return MISSING_PERMISSIONS
        return UPLOADS_LIMITED if self.interaction.guild_id in self._limited else None

    def _note_refusal(self, error: discord.HTTPException) -> None:
        if error.code == UPLOADS_LIMITED and self.interaction.guild_id:
            self._limited[self.interaction.guild_id] = True
        our_bug = error.code == INVALID_BODY and not self._answered
        log.log(logging.ERROR if our_bug else logging.INFO, "Replying without files, after: %s", error)

    def _parts(
        self, screen: Screen, files: Files, refusal: int | None, *, here: bool = True
    ) -> dict[str, Any]:
        """An interaction tells what the bot lacks only `here`, in its own channel."""
        footnotes = []
        if art := screen.art:
            if refusal:
                footnotes.append(art[0].reader.say(refusals.NO_FILES[refusal]))
            if here and (lacking := permissions.lacking(self.interaction)):
                footnotes.append(refusals.lacking(art[0].reader, lacking))
        return as_edit(screen, files, self._command_ids, footnotes)

    async def _post(self, screen: Screen, parts: Parts, private: bool) -> int | None:
        if screen.ping and not self._answered:  # its text notifies, and is then the screen's placeholder
            user_id, text = screen.ping
            mentions = notifying(user_id)
            await self.interaction.response.send_message(text, allowed_mentions=mentions, ephemeral=private)
            self._answered, self._placeholder, self._pinged = True, private, True
        if not self._answered:
            response = await self.interaction.response.send_message(**as_new(parts()), ephemeral=private)
            self._answered, self.hidden = True, bool(response.is_ephemeral())
            return response.message_id
        # An edit can't change privacy or ping anyone.
        fits = self._placeholder is private and (self._pinged or not screen.ping)
        filled = await self._fill(parts) if fits else None
        sent = filled or await self._follow_up(parts, private)
        self._placeholder, self.hidden = None, sent.flags.ephemeral
        return sent.id

    async def _fill(self, parts: Parts) -> discord.Message | None:
        """Edit the placeholder, unless somebody has deleted it or Discord loses the pictures on the way."""
        try:
            return await self.interaction.edit_original_response(content=None, **parts())
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, INVALID_BODY):
                raise
            log.info("Following a placeholder up, after: %s", error)
            return None

    async def _follow_up(self, parts: Parts, private: bool) -> discord.Message:
        if self._placeholder is not None:  # which would otherwise take the follow-up in
            with suppress(discord.NotFound):
                await remove_placeholder(self.interaction)
            self._placeholder = None
        sent: discord.Message
        try:
            sent = await self.interaction.followup.send(**as_new(parts()), ephemeral=private, wait=True)
        except discord.NotFound as error:
            # Discord may refuse to follow a deleted placeholder up.
            if error.code != UNKNOWN_MESSAGE or private or permissions.is_guest(self.interaction):
                raise
            channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
            sent = await channel.send(**as_new(parts()))
        return sent

    async def _update(self, parts: Parts) -> None:
        if self._answered:
            await self.interaction.edit_original_response(**parts())
        else:
            await self.interaction.response.edit_message(**parts())
            self._answered = True


async def remove_placeholder(interaction: discord.Interaction) -> None:
    # Discord has been known to refuse any follow-up to one that is deleted while it is still thinking.
    await interaction.edit_original_response(content="…")
    await interaction.delete_original_response()


def notifying(user_id: int | None) -> discord.AllowedMentions:
    users = [discord.Object(user_id)] if user_id else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def as_edit(
    screen: Screen, files: Files, command_ids: Mapping[str, int], footnotes: Sequence[str] = ()
) -> dict[str, Any]:
    """Return the arguments of an edit that shows a screen."""
    view, attached = screen.build(files, command_ids, footnotes)
    mentions = notifying(screen.ping.user_id if screen.ping else None)
    return {"view": view, "attachments": attached, "allowed_mentions": mentions}


def as_new(parts: dict[str, Any]) -> dict[str, Any]:
    """Turn the arguments of an edit into those of a new message."""
    parts["files"] = parts.pop("attachments") or MISSING
    return parts


async def with_files_or_without(files: Files, send: Callable[[Files, int | None], Awaitable[T]]) -> T:
    """If Discord refuses the files, send again without them, and with the code of its refusal."""
    try:
        return await send(files, None)
    except discord.HTTPException as error:
        if not files or error.code not in refusals.NO_FILES:
            raise
        return await send({}, error.code)


async def draw(screen: Screen) -> Files:
    if spliced := all(art.spliced for art in screen.art):
        with suppress(NotReady), ready_only():
            return screen.draw()
    thread = _TILE_THREAD if spliced else _CHART_THREAD
    try:
        return await asyncio.get_running_loop().run_in_executor(thread, screen.draw)
    except NotLoaded as missing:
        await missing.loader.load()
        if missing.loader not in _LAST_LOADED:
            _LAST_LOADED.append(missing.loader)
    return await draw(screen)
