"""Every released version's data folder and export must open in this one."""

import shutil
from pathlib import Path

import pytest

from heartkeep import __version__
from tests.operations.conversation import assert_remembered
from tests.support.gateway import running_gateway

FIXTURES = Path(__file__).parent / "fixtures"
VERSIONS = sorted(export.parent.name for export in FIXTURES.glob("*/export.json"))


def test_the_first_version_and_this_one_have_fixtures():
    assert {"0.1.0", __version__} <= set(VERSIONS), "run: python -m tests.operations.fixtures.make"


@pytest.mark.parametrize("version", VERSIONS)
async def test_its_data_folder_opens(version, settings):
    shutil.copytree(FIXTURES / version / "data", settings.data_dir)
    async with running_gateway(settings) as gateway:
        await assert_remembered(gateway)


@pytest.mark.parametrize("version", VERSIONS)
async def test_its_export_is_restored(version, gateway):
    export = (FIXTURES / version / "export.json").read_bytes()
    response = await gateway.post("/api/import", content=export, headers={"Content-Type": "application/json"})
    assert response.status_code == 200, response.text
    await assert_remembered(gateway)
