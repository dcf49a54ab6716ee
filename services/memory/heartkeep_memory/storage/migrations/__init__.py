"""Alembic migrations, run from code so that they work from an installed wheel."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, select

from heartkeep.problems import Misconfigured
from heartkeep_memory.storage.database import Database

_LOCK = int.from_bytes(b"heartkee")


async def upgrade(database: Database) -> None:
    """Bring the schema up to date. Replicas that start together take turns."""
    async with database.write() as connection:
        if not database.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
        try:
            await connection.run_sync(lambda plain: command.upgrade(alembic_config(plain), "head"))
        except CommandError as error:
            raise Misconfigured(f"The database was made by a newer Heartkeep; upgrade this one ({error})") from None


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
