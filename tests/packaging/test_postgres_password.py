"""`deploy/postgres.sh` against a real server, with the Compose file's environment and memory's URL."""

import os
import re
import subprocess
from contextlib import suppress

import asyncpg
import pytest
from sqlalchemy import make_url, text

from deploy.stack.compose import CHECKOUT, read_compose, read_services
from deploy.stack.servers import Postgres
from heartkeep.problems import Unavailable
from heartkeep_memory.storage.database import open_database
from tests.packaging.test_compose import configured

DESCRIBED = read_compose()["services"]["postgres"]
FOLDER = DESCRIBED["environment"]["PASSWORD_FOLDER"]
OLD_URL = "postgresql://heartkeep:heartkeep@postgres:5432/heartkeep"


@pytest.fixture(scope="module")
def server(postgres):
    """It trusts whoever asks for the database `postgres`, as the image trusts its socket."""
    server = Postgres()
    rules = "host postgres all 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
    (server.folder / "data/pg_hba.conf").write_text(rules)
    with server:
        yield server


class Installation:
    def __init__(self, server, folder, settings):
        self.port, self.folder, self.settings = make_url(server.url).port, folder, settings

    def script(self, *arguments, **shell):
        environment = configured(self.folder.parent, shell)["postgres"]["environment"]
        here = {"PASSWORD_FOLDER": str(self.folder), "PASSWORD_READER": str(os.getuid())}
        client = {"PATH": os.environ["PATH"], "PGHOST": "127.0.0.1", "PGPORT": str(self.port)}
        command = ["sh", CHECKOUT / "deploy/postgres.sh", *arguments]
        return subprocess.run(command, env=environment | here | client, check=True, capture_output=True, text=True)

    def start(self, **shell):
        """Gives the password with which the image would make a new database."""
        password = self.script("start", "printenv", "POSTGRES_PASSWORD", **shell).stdout.strip()
        self.script("check", **shell)
        return password

    async def lets_in(self, url=None):
        url = url or read_services({})["memory"].environment["HEARTKEEP_DATABASE_URL"]
        url = url.replace("postgres:5432", f"127.0.0.1:{self.port}").replace(FOLDER, str(self.folder))
        with suppress(Unavailable):
            settings = self.settings.model_copy(update={"database_url": url})
            async with open_database(settings) as database, database.read() as connection:
                return await connection.scalar(text("SELECT true"))
        return False


@pytest.fixture
async def installation(server, tmp_path, settings):
    """As 0.1.0 left it."""
    operator = await asyncpg.connect(server.url)
    await operator.execute("ALTER ROLE heartkeep PASSWORD 'heartkeep'")
    with suppress(asyncpg.DuplicateDatabaseError):
        await operator.execute("CREATE DATABASE heartkeep")
    await operator.close()
    (tmp_path / "password").mkdir()
    return Installation(server, tmp_path / "password", settings)


async def test_an_upgrade_replaces_the_old_default_with_a_random_password_that_lasts(installation):
    assert await installation.lets_in(OLD_URL)
    password = installation.start()
    assert re.fullmatch("[0-9a-f]{64}", password)
    assert (await installation.lets_in(), await installation.lets_in(OLD_URL)) == (True, False)
    assert (installation.start(), await installation.lets_in()) == (password, True)
    assert {(installation.folder / name).stat().st_mode & 0o777 for name in ("generated", "pgpass")} == {0o600}


async def test_losing_the_passwords_volume_locks_nobody_out(installation):
    password = installation.start()
    for file in installation.folder.iterdir():
        file.unlink()
    assert installation.start() != password
    assert await installation.lets_in()


async def test_the_operators_password_is_used_and_can_be_changed(installation):
    for chosen in ("heartkeep", "it's"):
        assert installation.start(POSTGRES_PASSWORD=chosen) == chosen
        assert await installation.lets_in()
        assert await installation.lets_in(OLD_URL.replace(":heartkeep@", f":{chosen}@"))


async def test_the_operators_own_url_keeps_its_password(installation):
    installation.start(HEARTKEEP_DATABASE_URL=OLD_URL)
    assert await installation.lets_in(OLD_URL)


def test_only_memory_is_given_the_password(tmp_path):
    services = configured(tmp_path)
    mounts = {name: service.get("volumes", []) for name, service in services.items()}
    given = {name: mount["target"] for name in mounts for mount in mounts[name] if mount["source"] == "password"}
    assert given == {"memory": FOLDER, "postgres": FOLDER}
    assert f"USER {DESCRIBED['environment']['PASSWORD_READER']}\n" in (CHECKOUT / "deploy/Dockerfile").read_text()
