"""The data folder and export that shipped with 0.1.0. `tests/releases` has fuller recordings of every release."""

import shutil
from pathlib import Path

from tests.operations.conversation import assert_remembered
from tests.releases.recordings import digests
from tests.support.gateway import running_gateway

FIXTURES = Path(__file__).parent / "fixtures/0.1.0"


def test_they_are_unchanged():
    assert digests(FIXTURES) == {
        "data/heartkeep.db": "bde120b758e6bc413bd6de280129b2c80399163792c02b687191379df8901688",
        "export.json": "31d7e1d465ead8c7d0a4f6f7a5ec015a9e391cbb9f952ac564d4e2a2774614cb",
    }


async def test_the_data_folder_opens_without_its_index(settings):
    shutil.copytree(FIXTURES / "data", settings.data_dir)
    async with running_gateway(settings) as gateway:
        await assert_remembered(gateway)


async def test_the_export_is_restored(gateway):
    export = (FIXTURES / "export.json").read_bytes()
    response = await gateway.post("/api/import", content=export, headers={"Content-Type": "application/json"})
    assert response.status_code == 200, response.text
    await assert_remembered(gateway)
