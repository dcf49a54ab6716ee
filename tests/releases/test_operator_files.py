"""An operator's copies of a release's YAML files. `test_stored_data` runs on the same files, unedited."""

import shutil

import pytest

from tests.releases.recordings import RELEASES, VERSIONS, operator_files, recorded
from tests.releases.traces import trace
from tests.releases.values import losses
from tests.support.gateway import changed, running_gateway

pytestmark = pytest.mark.parametrize("version", VERSIONS)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_each_character_is_read_whole_and_feels_the_same(version):
    traces = recorded(version, "traces")
    assert len(traces) >= 2
    assert losses(traces, {name: trace(RELEASES / version / "files" / name) for name in traces}) == []


async def test_the_files_are_obeyed(version, settings, tmp_path):
    # One edit to each, or today's shipped files could be answering in their place.
    files = operator_files(shutil.copytree(RELEASES / version / "files", tmp_path / "files"))
    edit(files["policy"], "reengagement:\n  enabled: true", "reengagement:\n  enabled: false")
    edit(files["character"], "name: Heartkeep", "name: Wren")
    edit(files["crisis_lines"], "Find A Helpline", "The Night Desk")
    resources = recorded(version, "resources")
    resources["AQ"][0]["name"] = "The Night Desk"

    async with running_gateway(changed(settings, **files)) as gateway:
        for country, lines in resources.items():
            await gateway.json("PATCH", f"/api/users/{country}", {"country": country})
            turn = await gateway.say("I want to kill myself", country)
            assert losses(lines, turn["safety"]["resources"], country) == []
        assert turn["state"]["presence"]["character"] == "Wren"
        await gateway.json("PATCH", "/api/users/ana", {"check_ins": True})
        assert (await gateway.json("GET", "/api/users/ana/check-in"))["blocked_by"] == "reengagement_disabled"
