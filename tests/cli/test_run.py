import socket
import sys

import psycopg
import pytest
from sqlalchemy import make_url
from typer.testing import CliRunner

from bot.cli import app
from bot.config import Settings
from bot.storage.database import Database
from bot.storage.schema import migrate
from tests.standin.faults import Hold
from tests.standin.payloads import TOKEN
from tests.standin.process import free_port
from tests.standin.stored import query
from tests.standin.waiting import until

pytest_plugins = "tests.standin.fixtures"

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


async def complaint(bot):
    """Return what a process that could not go on had to say, its log aside."""
    assert await bot.exit_code() == 1, bot.log
    lines = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert 2 <= len(lines) <= 4, bot.log
    return "\n".join(lines)


@posix
async def test_it_runs_from_a_dotenv_file_and_logs_no_secret(discord, launch, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nGUESSWHO_LOG_LEVEL=debug\n")
    env = {"DISCORD_TOKEN": "", "XDG_DATA_HOME": str(tmp_path / "data"), "PYTHONPROFILEIMPORTTIME": "1"}
    bot = await (await launch(env=env, database_url="")).connected()
    await discord.player().finish()
    assert await bot.stop() == 0
    imported = {
        line.split("|")[-1].strip() for line in bot.log.splitlines() if line.startswith("import time")
    }
    log = "\n".join(line for line in bot.log.splitlines() if not line.startswith("import time"))
    assert "discord" in imported
    assert not imported & {"simcord", "matplotlib"}
    assert f"The database is at {tmp_path / 'data' / 'guesswho' / 'guesswho.db'}" in log
    assert "Invite the bot: https://discord.com/oauth2/authorize" in log
    assert " DEBUG " in log
    assert not any(word in log for word in (TOKEN, "interaction-token", "voice", "WARNING"))


def test_a_missing_token_points_to_setup_and_the_demo():
    result = CliRunner().invoke(app, ["run"])
    assert result.exit_code == 1
    assert "guesswho setup" in result.output
    assert "guesswho demo" in result.output


def test_with_no_token_it_can_start_the_demo(monkeypatch):
    monkeypatch.setattr("bot.cli.run.demo", lambda: print("The demo runs"))
    result = CliRunner().invoke(app, ["run", "--or-demo"])
    assert result.exit_code == 0
    assert result.output.startswith("There is no DISCORD_TOKEN")
    assert result.output.endswith("The demo runs\n")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GUESSWHO_MONITOR_PORT", "70000"),
        ("GUESSWHO_SHARD_IDS", "0,1"),
        ("GUESSWHO_SHARD_IDS", "first"),
        ("GUESSWHO_LOG_LEVEL", "chatty"),
        ("GUESSWHO_TEST_SERVER", "My server"),
        ("DISCORD_TOKEN", "half a-secret"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    result = CliRunner().invoke(app, ["run"], env={name: value})
    assert result.exit_code == 1
    assert result.output.startswith(name)
    assert "a-secret" not in result.output


def test_a_dotenv_file_in_utf_16_is_explained(home):
    (home / ".env").write_text("GUESSWHO_LOG_LEVEL=INFO\n", encoding="utf-16")
    result = CliRunner().invoke(app, ["run"])
    assert result.exit_code == 1
    assert "Save it as UTF-8" in result.output


def test_a_token_may_come_with_what_was_copied_along(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f' "Bot {TOKEN}"\n')
    assert Settings().token.get_secret_value() == TOKEN


async def test_a_rejected_token(launch):
    said = await complaint(bot := await launch(env={"DISCORD_TOKEN": "not.the.token"}, log_level="debug"))
    assert "rejected the token" in said
    assert "guesswho setup" in said
    assert "not.the.token" not in bot.log


async def test_a_token_that_is_reset_while_it_runs(discord, launch):
    bot = await (await launch()).connected()
    await discord.gateway.reset_token()
    assert "rejected the token" in await complaint(bot)


async def test_an_unreachable_discord(discord, launch):
    discord.address = f"http://127.0.0.1:{free_port()}"
    assert "Discord can't be reached" in await complaint(await launch())


async def test_a_test_server_that_lacks_the_bot(launch):
    said = await complaint(await launch(test_server=12345))
    assert "not in server 12345" in said
    assert "https://discord.com/oauth2/authorize" in said


async def test_a_busy_monitor_port(launch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        said = await complaint(await launch(monitor_port=other.getsockname()[1]))
    assert "GUESSWHO_MONITOR_PORT" in said


async def test_an_unwritable_database(launch, tmp_path):
    (tmp_path / "guesswho.db").mkdir()
    assert "Let this user write" in await complaint(await launch())


async def test_a_corrupt_database_is_left_as_it_is(launch, tmp_path):
    (file := tmp_path / "guesswho.db").write_text(junk := "not SQLite\n" * 100)
    assert "Put a backup in its place" in await complaint(await launch())
    assert file.read_text() == junk


async def test_a_newer_database(launch, tmp_path):
    await migrate(database := Database(f"sqlite:///{tmp_path / 'guesswho.db'}"))
    await database.close()
    query(database.file, "UPDATE alembic_version SET version_num = 'later'")
    assert "Upgrade this one" in await complaint(await launch())


@pytest.mark.parametrize(
    ("password", "advice"), [("open-sesame", "Check that it is running"), ("open@sesame", "%40")]
)
async def test_an_unusable_postgresql_never_shows_its_password(launch, password, advice):
    address = f"postgresql://host:{password}@127.0.0.1:{free_port()}/games"
    bot = await launch(database_url=address, log_level="debug")
    assert advice in await complaint(bot)
    assert "sesame" not in bot.log


async def test_an_option_that_postgresql_does_not_take(launch):
    bot = await launch(database_url=f"postgresql://host@127.0.0.1:{free_port()}/games?colour=blue")
    assert "colour" in await complaint(bot)


async def test_a_postgresql_user_who_may_not_make_tables(launch, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("REVOKE CREATE ON SCHEMA public FROM public")
        connection.execute(f"ALTER DATABASE {make_url(postgres_url).database} SET role = pg_read_all_data")
    assert "owner of the database" in await complaint(await launch(database_url=postgres_url))


@posix
async def test_it_stops_cleanly_in_mid_start_up(discord, launch):
    discord.sync_faults = [hold := Hold()]
    bot = await launch()
    await until(lambda: hold.reached)
    assert await bot.stop() == 0
    assert query(bot.file, "SELECT * FROM synced_commands") == []
