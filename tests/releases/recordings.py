"""What each release left behind, and today's gateway running on it."""

import hashlib
import json
import subprocess
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from heartkeep.runtime.settings import Settings
from tests.releases import postgres
from tests.support.gateway import changed, running_gateway

RELEASES = Path(__file__).parent
VERSIONS = sorted(folder.name for folder in RELEASES.glob("[0-9]*"))
STORES = ("sqlite", "postgres", "export")


def recorded(version, name):
    return json.loads((RELEASES / version / f"{name}.json").read_text(encoding="utf-8"))


def operator_files(folder):
    """The settings of an operator who copied the shipped files."""
    names = {"policy": "policy.yaml", "character": "companion.yaml", "crisis_lines": "lines.yaml"}
    return {setting: folder / name for setting, name in names.items()}


def digests(folder):
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.name != "digests.json")
    return {file.relative_to(folder).as_posix(): _digest(file) for file in files}


def migrations(checkout):
    """Digests by file name, since the folder may move."""
    return {file.name: _digest(file) for file in sorted(checkout.glob("services/**/migrations/versions/*.py"))}


def _digest(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


@dataclass
class OldStore:
    """A private copy of what a release stored, which today's code has yet to open."""

    version: str
    store: str
    settings: Settings
    _restored: bool = False

    @property
    def life(self):
        return recorded(self.version, "life")

    @property
    def answers(self):
        """The exports were taken from the SQLite folder."""
        return recorded(self.version, "sqlite" if self.store == "export" else self.store)

    @asynccontextmanager
    async def gateway(self):
        """Entering it again is a restart."""
        async with running_gateway(self.settings) as gateway:
            if self.store == "export" and not self._restored:
                await gateway.json("POST", "/api/import", recorded(self.version, "exports"))
                self._restored = True
            yield gateway


@pytest.fixture(params=[(version, store) for version in VERSIONS for store in STORES], ids="-".join)
def old_store(request, settings):
    """Each store of each release. Outside this folder, import it into the test's `conftest.py`."""
    version, store = request.param
    folder = RELEASES / version
    settings = changed(settings, **operator_files(folder / "files"))
    if store == "sqlite":
        settings.data_dir.mkdir()
        subprocess.run(["tar", "-xzf", folder / "sqlite.tar.gz", "-C", settings.data_dir], check=True)
    elif store == "postgres":
        settings = changed(settings, database_url=request.getfixturevalue("postgres_url"))
        postgres.load(folder / "postgres.sql", settings.database_url)
    return OldStore(version, store, settings)
