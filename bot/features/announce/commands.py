"""Posting a server's announcements, and choosing where and when."""

import logging
from functools import cache, partial
from zoneinfo import available_timezones

import discord
from discord import app_commands

from bot.commands.channels import Channel, Channels, Lost, MessageLost
from bot.commands.feature import SettingsPage
from bot.commands.jobs import NotYet, job
from bot.commands.request import Request
from bot.commands.routes import admin, command, control
from bot.commands.settings_screen import change_settings, settings_screen
from bot.features.announce import screens, service
from bot.features.announce.refusals import AnnounceRefusal
from bot.features.announce.storage import Announced
from bot.features.night.service import weekly
from bot.play.clock import DAY
from bot.play.refusals import Refused
from bot.screens.controls import Action
from bot.screens.screen import Screen
from bot.screens.settings_menus import Hour
from bot.services.app import App
from bot.storage.timers import Job, Timer
from bot.text import N_

log = logging.getLogger(__name__)


@job(Job.BEGIN_DAY)
async def begin_day(app: App, _channels: Channels, timer: Timer) -> None:
    await service.begin_day(app, timer.subject)


@job(Job.ANNOUNCE_DAY)
async def announce_day(app: App, channels: Channels, timer: Timer) -> None:
    guild_id, today = timer.subject, timer.due_at // DAY
    channel = await _destination(app, guild_id, Announced.DAY, today)
    if channel and (news := await service.day(app, guild_id, today)):
        reader = await channels.reader(guild_id)
        await _post(channels, channel, screens.day(reader, news), today)
        await service.mark_posted(app, guild_id, Announced.DAY, today)
        if role_id := (await app.store.settings(guild_id)).announce_role_id:
            nonce = f"{channel.id}r{today % 10**4}"
            await channels.ping_role(channel, role_id, screens.headline(reader, news), nonce=nonce)


@job(Job.ANNOUNCE_SEASON)
async def announce_season(app: App, channels: Channels, timer: Timer) -> None:
    guild_id, season = timer.guild_id, timer.details["season"]
    assert guild_id
    if channel := await _destination(app, guild_id, Announced.SEASON, season):
        news = await service.season(app, guild_id, season)
        await _post(channels, channel, screens.season(await channels.reader(guild_id), news), season)
        await service.mark_posted(app, guild_id, Announced.SEASON, season)


async def _destination(app: App, guild_id: int, what: Announced, number: int) -> Channel | None:
    """Return the channel for a post, unless announcements are off or it has been posted."""
    channel_id = (await app.store.settings(guild_id)).announce_channel_id
    if not channel_id or await service.is_posted(app, guild_id, what, number):
        return None
    return Channel(guild_id, channel_id)


async def _post(channels: Channels, channel: Channel, screen: Screen, number: int) -> None:
    """Post, or raise `NotYet`: a permission may come back, or staff may choose another channel."""
    try:
        # The nonce is for a post that Discord took, though its answer was lost.
        await channels.post(channel, screen, nonce=f"{channel.id}:{number % 10**4}")
    except MessageLost:
        log.warning("AutoMod blocked an announcement in channel %s", channel.id)
    except Lost as error:
        raise NotYet from error


@control(Action.SET_ANNOUNCE_CHANNEL)
async def set_channel(request: Request, channel_id: int | None = None) -> None:
    if channel_id:
        request.channels.forget_refusal(Channel(request.guild_id, channel_id))
    is_new = channel_id not in (None, 0, request.settings.announce_channel_id)
    reschedule = partial(service.reschedule, request.app, request.guild_id, post_now=is_new)
    await change_settings(request, PAGE.name, reschedule, announce_channel_id=channel_id or None)


@control(Action.SET_ANNOUNCE_HOUR)
async def set_hour(request: Request, hour: Hour) -> None:
    reschedule = partial(service.reschedule, request.app, request.guild_id)
    await change_settings(request, PAGE.name, reschedule, announce_hour=hour)


@control(Action.SET_ANNOUNCE_ROLE)
async def set_role(request: Request, role_id: int | None = None) -> None:
    await change_settings(request, PAGE.name, announce_role_id=role_id)


async def _matching_zones(_interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = [zone for folded, zone in _all_zones().items() if _folded(typed) in folded]
    return [app_commands.Choice(name=zone, value=zone) for zone in found[:25]]


@command(admin, "timezone", N_("Choose the time zone of this server's posts and game night"), private=True)
@app_commands.describe(zone=N_("Type a large city near you, in English, and choose from the list"))
@app_commands.autocomplete(zone=_matching_zones)
async def set_time_zone(request: Request, zone: str) -> None:
    app, guild_id = request.app, request.managed_guild_id
    wanted = _folded(zone)
    by_city = (name for folded, name in _all_zones().items() if folded.endswith(f"/{wanted}"))
    if not (name := _all_zones().get(wanted) or next(by_city, None)):
        raise Refused(AnnounceRefusal.NO_SUCH_ZONE, name=zone)
    night = partial(weekly.schedule, app, guild_id, request.settings._replace(time_zone=name))
    posts = partial(service.reschedule, app, guild_id)
    await app.store.set_settings(guild_id, app.now(), posts, night, time_zone=name)
    await request.load_preferences()
    await request.reply.post(await settings_screen(request, PAGE.name))


@cache
def _all_zones() -> dict[str, str]:
    # The signs of the Etc/GMT zones are the opposite of what people expect.
    names = (name for name in available_timezones() if "/" in name and "etc/" not in name.lower())
    return {_folded(name): name for name in sorted(["UTC", *names])}


def _folded(zone: str) -> str:
    return zone.strip().casefold().replace("_", " ")


async def _is_stopped(request: Request) -> bool:
    channel_id = request.settings.announce_channel_id
    return bool(channel_id and not await request.channels.can_post(Channel(request.guild_id, channel_id)))


async def _summary(request: Request) -> str:
    return screens.summary(
        request.reader, request.settings, request.app.now(), stopped=await _is_stopped(request)
    )


async def _fill(request: Request, screen: Screen) -> None:
    current = request.settings
    channel = Channel(request.guild_id, current.announce_channel_id or request.place.channel_id)
    may_ping = request.channels.may_ping(channel, current.announce_role_id or 0)
    stopped = await _is_stopped(request)
    screens.settings(screen, request.reader, current, request.app.now(), stopped=stopped, may_ping=may_ping)


PAGE = SettingsPage("announcements", N_("📣 Announcements"), _summary, _fill)
