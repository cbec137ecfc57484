"""The bot as a real process."""

import asyncio
import os
import signal
import socket
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import suppress
from itertools import count
from pathlib import Path

from tests.standin.payloads import TOKEN
from tests.standin.waiting import PATIENCE, until

ROOT = Path(__file__).parents[2]
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_ports = count(20_000 + 100 * _WORKER)


class Process:
    """Its folder holds its `.env`, if any, and by default its database. Settings go by their short names."""

    def __init__(self, address, folder, *arguments, module="tests.standin.launch", env=None, **settings):
        self.folder, self.file, self.log = folder, folder / "guesswho.db", ""
        self._command = (sys.executable, "-m", module, address, *(arguments or ["run"]))
        settings = {"database_url": f"sqlite:///{self.file}", "presses_per_minute": 0} | settings
        self._env = (
            {name: value for name, value in os.environ.items() if not name.upper().startswith("GUESSWHO_")}
            | {f"GUESSWHO_{name.upper()}": str(value) for name, value in settings.items()}
            | {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
            | (env or {})
        )

    async def start(self, stdin=None):
        self.child = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self.folder,
            env=self._env,
            stdin=stdin or DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            start_new_session=True,  # away from the terminal of whoever runs the tests
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def says(self, words, times=1):
        await until(lambda: self.log.count(words) >= times or self._reading.done())
        assert self.log.count(words) >= times, self.log

    async def connected(self):
        await self.says(" is connected")
        return self

    async def exit_code(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self.child.wait()

    async def stop(self):
        self.child.terminate()
        return await self.exit_code()

    async def kill(self):
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                self.child.kill()
            elif self.child.returncode is None:
                os.killpg(self.child.pid, signal.SIGKILL)  # with any children that it has
        await self.exit_code()

    async def _read(self):
        while chunk := await self.child.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")


def free_port():
    """Return one from below the range that the system gives out, where a connection could take it first."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as listener:
            return listener.getsockname()[1]
