"""A feature is tested through the real bot (`world`), and on both databases with no Discord (`club`)."""

from tests.bot.conftest import alice, bob, carol, drawn, inspector, staff, world  # noqa: F401
from tests.storage.conftest import club, database, database_url  # noqa: F401
