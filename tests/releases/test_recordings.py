import pytest

from deploy.stack.compose import CHECKOUT
from heartkeep import __version__
from tests.releases import record
from tests.releases.recordings import RELEASES, VERSIONS, digests, migrations, recorded


def test_the_first_version_and_this_one_are_recorded():
    assert {"0.1.0", __version__} <= set(VERSIONS), "run: python -m tests.releases.record ."


@pytest.mark.parametrize("version", VERSIONS)
def test_a_recording_is_unchanged(version):
    assert digests(RELEASES / version) == recorded(version, "digests")["files"]


@pytest.mark.parametrize("version", VERSIONS)
def test_released_migrations_are_unchanged(version):
    released, today = recorded(version, "digests")["migrations"], migrations(CHECKOUT)
    assert "0001_initial.py" in released
    assert {name: today.get(name) for name in released} == released, "change the schema in a new migration"


def test_the_recorder_refuses_to_overwrite(tmp_path):
    (tmp_path / __version__).mkdir()
    with pytest.raises(SystemExit, match="never changes"):
        record.main([str(CHECKOUT), "--into", str(tmp_path)])
    assert list((tmp_path / __version__).iterdir()) == []
