"""Posting, editing and deleting channel messages outside any interaction.

What would fail again raises `Lost`. A temporary fault raises one of `DISCORD_ERRORS`. Discord bans a bot that
is refused too often, so nothing is sent that is known to be refused.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache
from discord import AllowedMentions

from bot.commands.pacing import Pacer
from bot.commands.reply import (
    DISCORD_ERRORS,
    UNKNOWN_MESSAGE,
    as_edit,
    as_new,
    draw,
    notifying,
    with_files_or_without,
)
from bot.play.clock import MINUTE
from bot.screens.screen import Files, Screen
from bot.storage.store import Store
from bot.text import ENGLISH, Reader

log = logging.getLogger(__name__)

REFUSAL_LASTS = 10 * MINUTE
ARCHIVED, AUTOMOD = 50083, 200000


class Channel(NamedTuple):
    guild_id: int | None
    id: int


class Lost(Exception):
    """The channel is gone, or the bot may not do that there."""


class MessageLost(Lost):
    """This one message is deleted or blocked. The channel may be fine."""


class Channels:
    def __init__(
        self, client: discord.Client, store: Store, command_ids: Mapping[str, int], pacer: Pacer
    ) -> None:
        self._client, self._store, self._command_ids = client, store, command_ids
        self.pacer = pacer
        self._refused: TTLCache[tuple[int, str], bool] = TTLCache(
            4096, REFUSAL_LASTS, lambda: discord.utils.utcnow().timestamp()
        )

    async def reader(self, guild_id: int | None) -> Reader:
        """Return the reader of what a server's channels are told."""
        if not (guild := self.guild(guild_id)):
            return ENGLISH
        chosen = (await self._store.settings(guild.id)).language
        return Reader.of(chosen or guild.preferred_locale.value)

    def may_post(self, channel: Channel) -> bool:
        """Return, without asking Discord, whether a post is sure to be allowed.

        The gateway says nothing of a private thread that the bot has not joined.
        """
        return bool(self._client.get_channel(channel.id)) and self.worth_posting(channel)

    def worth_posting(self, channel: Channel) -> bool:
        """Return, without asking Discord, whether a post might be allowed."""
        allowed = self._permissions(channel)
        in_thread = not isinstance(self._client.get_channel(channel.id), discord.abc.GuildChannel)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send and (channel.id, "post") not in self._refused

    async def can_post(self, channel: Channel) -> bool:
        """Return whether a post should work. An archived thread isn't cached, so Discord is asked."""
        if not self.worth_posting(channel):
            return False
        if self._client.get_channel(channel.id):
            return True
        with suppress(discord.NotFound, discord.Forbidden):
            await self.pacer.wait()
            return bool(await self._client.fetch_channel(channel.id))
        return False

    def forget_refusal(self, channel: Channel) -> None:
        self._refused.pop((channel.id, "post"), None)

    async def post(self, channel: Channel, screen: Screen, *, nonce: str | None = None) -> int:
        """Send a message and return its id. For a few minutes, Discord drops another with the same nonce."""
        with self._trying("post", channel) as target:
            send = partial(target.send, nonce=nonce)
            return await self._show(channel, screen, lambda parts: send(**as_new(parts)))

    async def ping(self, channel: Channel, user_id: int, text: str, *, nonce: str) -> int:
        """Notify a user in plain text, since the notification of a screen is blank."""
        return await self._send_text(channel, text, notifying(user_id), nonce)

    async def ping_role(self, channel: Channel, role_id: int, text: str, *, nonce: str) -> None:
        """Follow a post with plain text that notifies a role. The post stands whether or not this does."""
        mentions = AllowedMentions(everyone=False, users=False, roles=[discord.Object(role_id)])
        with suppress(Lost, *DISCORD_ERRORS):
            await self._send_text(channel, f"<@&{role_id}> {text}", mentions, nonce)

    async def edit(self, channel: Channel, message_id: int, screen: Screen) -> None:
        with self._trying("edit", channel) as target:
            message = target.get_partial_message(message_id)
            await self._show(channel, screen, lambda parts: message.edit(**parts))

    def may_ping(self, channel: Channel, role_id: int) -> bool:
        role = guild.get_role(role_id) if (guild := self.guild(channel.guild_id)) else None
        return bool(role and (role.mentionable or self._permissions(channel).mention_everyone))

    def guild(self, guild_id: int | None) -> discord.Guild | None:
        return self._client.get_guild(guild_id or 0)

    async def reword(self, channel: Channel, message_id: int, text: str) -> None:
        """Edit a ping, which notifies nobody again."""
        with self._trying("edit", channel) as target:
            await self.pacer.wait()
            await target.get_partial_message(message_id).edit(content=text)

    async def delete(self, channel: Channel, message_id: int) -> None:
        with self._trying("delete", channel) as target:
            await self.pacer.wait()
            await target.get_partial_message(message_id).delete()

    async def _send_text(self, channel: Channel, text: str, mentions: AllowedMentions, nonce: str) -> int:
        with self._trying("post", channel) as target:
            await self.pacer.wait()
            return (await target.send(text, allowed_mentions=mentions, nonce=nonce, suppress_embeds=True)).id

    async def _show(
        self, channel: Channel, screen: Screen, send: Callable[[dict[str, Any]], Awaitable[discord.Message]]
    ) -> int:
        async def attempt(files: Files, _refusal: int | None) -> int:
            await self.pacer.wait()
            return (await send(as_edit(screen, files, self._command_ids))).id

        drawn = await draw(screen) if self._permissions(channel).attach_files else {}
        return await with_files_or_without(drawn, attempt)

    def _permissions(self, channel: Channel) -> discord.Permissions:
        """Return the bot's permissions: none where it is only a user's app, and all if they are unknown."""
        guild = self.guild(channel.guild_id)
        if not guild:
            return discord.Permissions.none()
        found = guild.get_channel_or_thread(channel.id)
        return found.permissions_for(guild.me) if found and guild.me else discord.Permissions.all()

    @contextmanager
    def _trying(self, action: str, channel: Channel) -> Iterator[discord.PartialMessageable]:
        allowed = self.worth_posting(channel) if action == "post" else self._permissions(channel).view_channel
        if not allowed or (channel.id, action) in self._refused:
            raise Lost
        try:
            yield self._client.get_partial_messageable(channel.id)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, AUTOMOD):
                raise MessageLost from error
            if error.status not in (403, 404) and error.code != ARCHIVED:
                raise
            log.info("Can't %s in channel %s: %s", action, channel.id, error)
            self._refused[channel.id, action] = True
            raise Lost from error
