from random import Random
from types import SimpleNamespace

import psutil
import pytest

from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.local_model.model_file import obtain
from tests.local_model.hub import SOURCE, running_hub

CONTENT = b"GGUF" + Random(0).randbytes(300_000)


@pytest.fixture
async def hub(monkeypatch, tmp_path):
    async with running_hub(CONTENT) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path))
        yield hub


async def fetched(source=SOURCE):
    return await obtain(source, lambda *_: None)


async def broken_off(hub):
    hub.breaks_after = 100_000
    with pytest.raises(Unavailable, match="will resume"):
        await fetched()


async def test_a_file_is_fetched_once_with_its_progress(hub):
    progress = []
    path = await obtain(SOURCE, lambda *told: progress.append(told))
    assert path.read_bytes() == CONTENT
    assert progress[-1] == (len(CONTENT), len(CONTENT))
    hub.content = b"GGUF, but newer"
    assert (await fetched()).read_bytes() == CONTENT
    assert hub.starts == [0]


@pytest.mark.parametrize(("takes_ranges", "start"), [(True, 100_000), (False, 0)])
async def test_a_broken_download_goes_on_from_where_it_stopped(hub, takes_ranges, start):
    await broken_off(hub)
    hub.takes_ranges = takes_ranges
    assert (await fetched()).read_bytes() == CONTENT
    assert hub.starts == [0, start]


async def test_halves_of_two_versions_are_not_joined(hub, tmp_path):
    await broken_off(hub)
    hub.content = b"GGUF" + CONTENT[::-1]
    assert (await fetched()).read_bytes() == hub.content
    assert list(tmp_path.rglob("*.part")) == []


async def test_a_download_that_fails_its_checksum_is_deleted(hub, tmp_path):
    hub.etag = "f" * 64
    with pytest.raises(Misconfigured, match="checksum"):
        await fetched()
    assert [*tmp_path.rglob("*.part"), *tmp_path.rglob("*.gguf")] == []


async def test_too_little_disk_is_named_before_anything_is_fetched(hub):
    hub.size = 10**15
    with pytest.raises(Misconfigured, match=r"needs 1000000\.1 GB of disk, and .* free"):
        await fetched()
    assert hub.starts == []


async def test_too_little_memory_is_named_before_anything_is_fetched(hub, monkeypatch):
    hub.size = 50_000_000
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=90_000_000))
    with pytest.raises(Unavailable, match="needs at least 100 MB of free memory"):
        await fetched()
    assert hub.starts == []


@pytest.mark.parametrize("source", ["someone/models/other.gguf", "chat.gguf", "./a/b/c.gguf", "~nobody-at-all/c", "/"])
async def test_a_file_that_is_nowhere_is_named(hub, source):
    with pytest.raises(Misconfigured, match=f"HEARTKEEP_LOCAL_MODEL: there is no file {source}"):
        await fetched(source)


async def test_a_file_of_another_format_is_named(tmp_path):
    (tmp_path / "page.gguf").write_text("<html>")
    with pytest.raises(Misconfigured, match="is not a GGUF file"):
        await fetched(str(tmp_path / "page.gguf"))
