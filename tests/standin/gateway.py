"""The WebSocket side: sessions by shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.standin import payloads

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11
AUTHENTICATION_FAILED = 4004


class Session:
    def __init__(self):
        self.sequence, self.recent = 0, deque(maxlen=200)
        self.outbox = self.socket = self.transport = None

    def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        self.outbox.put_nowait(frame)

    def order(self, op):
        self.outbox.put_nowait(json.dumps({"op": op, "d": False}))


class Gateway:
    def __init__(self, guild_ids):
        self.url, self.guild_ids = None, guild_ids
        self.shard_count = 1  # what it recommends, and then what the bot last said
        self.sessions = {}
        self.identified = self.resumed = 0
        self.open = asyncio.Event()  # clear it to keep connections waiting
        self.open.set()
        self._token_is_reset = False

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shard_count

    def dispatch(self, guild_id, name, data):
        self.sessions[self.shard_of(guild_id)].dispatch(name, data)

    async def reset_token(self):
        """Refuse later connections too: a bot may lose the closing code, and try to resume."""
        self._token_is_reset = True
        for session in self.sessions.values():
            await session.socket.close(code=AUTHENTICATION_FAILED)

    async def serve(self, request):
        await self.open.wait()
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        sending = asyncio.create_task(_send(socket, outbox))
        try:
            async for frame in socket:
                if self._token_is_reset:
                    await socket.close(code=AUTHENTICATION_FAILED)
                elif frame.type is WSMsgType.TEXT and (session := self._hear(frame.json(), outbox)):
                    session.socket, session.transport = socket, request.transport
        finally:
            sending.cancel()
        return socket

    def _hear(self, frame, outbox):
        if frame["op"] == HEARTBEAT:
            # Not at once, or discord.py may hear it before noting that it asked, and warn of a lag.
            asyncio.get_running_loop().call_later(0.2, outbox.put_nowait, json.dumps({"op": HEARTBEAT_ACK}))
            return None
        return {IDENTIFY: self._identify, RESUME: self._resume}[frame["op"]](frame["d"], outbox)

    def _identify(self, data, outbox):
        self.identified += 1
        shard, self.shard_count = data["shard"]
        session = self.sessions[shard] = Session()
        session.outbox = outbox
        guilds = [{"id": str(each)} for each in self.guild_ids if self.shard_of(each) == shard]
        ready = {
            "user": payloads.BOT,
            "guilds": [guild | {"unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": data["shard"],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild | {"name": "Club", "unavailable": False})
        return session

    def _resume(self, data, outbox):
        self.resumed += 1
        session = self.sessions[int(data["session_id"])]
        session.outbox = outbox
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        return session


async def _send(socket, outbox):
    try:
        while True:
            await socket.send_str(await outbox.get())
    except ConnectionError:
        pass  # what was not sent stays in the session, for a resume
