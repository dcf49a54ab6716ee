"""One contract, for every vector index."""

import os
import uuid

import httpx
import numpy as np
import pytest

from heartkeep.problems import Misconfigured
from heartkeep_memory.retrieval.qdrant_edge import EdgeIndex

SIZE = 8
AXES = np.eye(SIZE, dtype=np.float32)


@pytest.fixture(params=["edge", "client in local mode", "client on a server"])
async def index(request, tmp_path):
    if request.param == "edge":
        index = EdgeIndex(tmp_path / "index", SIZE)
        yield index
        await index.close()
        return
    url = os.environ.get("HEARTKEEP_TEST_QDRANT_URL")
    if request.param == "client on a server" and not url:
        pytest.skip("HEARTKEEP_TEST_QDRANT_URL is not set")
    from qdrant_client import AsyncQdrantClient

    from heartkeep_memory.retrieval.qdrant_server import ServerIndex, connect

    client = connect(url, None) if request.param == "client on a server" else AsyncQdrantClient(":memory:")
    collection = f"test_{uuid.uuid4().hex}"
    index = ServerIndex(client, SIZE, collection)
    assert await index.prepare()
    yield index
    await client.delete_collection(collection)
    await index.close()


pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes have no effect")


async def test_nearest_gives_only_that_users_points_best_first(index):
    await index.put("ada", [1, 2, 2**63 - 1], AXES[:3])
    await index.put("bo", [4], AXES[2:3])
    query = 0.9 * AXES[2] + 0.4 * AXES[0]
    assert await index.nearest("ada", query, 10) == [2**63 - 1, 1, 2]
    assert await index.nearest("ada", query, 1) == [2**63 - 1]
    assert await index.nearest("nobody", query, 10) == []


async def test_putting_a_point_again_replaces_it(index):
    await index.put("ada", [1, 2], AXES[:2] + AXES[5] * np.array([[0], [0.5]], np.float32))
    await index.put("ada", [1], AXES[5:6])
    assert not await index.prepare()
    assert await index.nearest("ada", AXES[5], 10) == [1, 2]
    assert await index.count() == 2


async def test_points_and_users_can_be_deleted(index):
    await index.put("ada", list(range(1, 201)), np.tile(AXES, (25, 1)))
    await index.put("bo", [300, 301], AXES[:2])
    await index.delete([300, 999])
    await index.delete([])
    assert await index.points() == {*range(1, 201), 301}
    assert await index.points("bo") == {301}
    await index.delete_user("ada")
    assert await index.points() == {301}


async def test_a_cleared_index_is_empty_and_usable(index):
    await index.put("ada", [1], AXES[:1])
    await index.clear()
    await index.put("ada", [2], AXES[:1])
    assert await index.points() == {2}


@pytest.mark.parametrize(
    ("url", "asked"),
    [
        ("https://index.invalid", "https://index.invalid/collections"),
        ("https://index.invalid:6333", "https://index.invalid:6333/collections"),
        ("https://index.invalid/qdrant/", "https://index.invalid/qdrant/collections"),
        ("http://index.invalid", "http://index.invalid:6333/collections"),
    ],
)
async def test_a_url_with_no_port_gets_that_of_its_scheme(monkeypatch, url, asked):
    from heartkeep_memory.retrieval.qdrant_server import connect

    async def answer(_, request, **__):
        requests.append(request.url)
        return httpx.Response(200, json={"result": {"collections": []}})

    requests = []
    monkeypatch.setattr(httpx.AsyncClient, "send", answer)
    client = connect(url, None)
    await client.get_collections()
    await client.close()
    assert requests == [asked]


@pytest.mark.parametrize("url", ["grpc://index.invalid:6334", "http://index.invalid:port"])
def test_an_unusable_url_names_the_setting(url):
    from heartkeep_memory.retrieval.qdrant_server import connect

    with pytest.raises(Misconfigured, match="HEARTKEEP_QDRANT_URL"):
        connect(url, None)


def on_disk(folder, wanted):
    return any(wanted in path.read_bytes() for path in folder.rglob("*") if path.is_file())


async def test_edge_leaves_no_user_id_and_no_deleted_vector_on_disk(tmp_path):
    kept, deleted = np.random.default_rng(1).random((2, SIZE), np.float32)
    index = EdgeIndex(tmp_path, SIZE)
    await index.put("ada@example.org", [1, 2], np.array([kept, deleted]))
    await index.close()
    index = EdgeIndex(tmp_path, SIZE)
    await index.delete([2])
    assert await index.points() == {1}
    await index.close()
    assert on_disk(tmp_path, kept.tobytes())
    assert not on_disk(tmp_path, deleted.tobytes())
    assert not on_disk(tmp_path, b"ada@example.org")
