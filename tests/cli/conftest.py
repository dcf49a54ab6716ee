import pytest


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
