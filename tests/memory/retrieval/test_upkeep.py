"""The index and the cache follow SQL, whatever happens to them."""

import shutil
from contextlib import asynccontextmanager

import numpy as np
import pytest

from heartkeep.problems import Unavailable
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.llm import Llm
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import INDEX_FOLDER, RetrievalService, open_retrieval, qdrant_edge
from heartkeep_memory.retrieval.cache import OVERHEAD_CARDS, CorpusCache
from heartkeep_memory.retrieval.index import point_of
from heartkeep_memory.retrieval.indexer import ENCODER_KEY, FAILED_USERS, Indexer
from heartkeep_memory.retrieval.qdrant_edge import EdgeIndex
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.storage.migrations import upgrade
from tests.memory.retrieval.shelf import USER, Shelf, texts, turn
from tests.memory.taught import TAUGHT

RENT = "My landlord is raising the rent again and I can't afford it"
GUITAR = "I started learning the guitar last month"
# It shares no word with the card, so only a vector can find it.
ABOUT_RENT = turn("My apartment lease costs too much")


@pytest.fixture
def encoder(settings):
    return load_encoder(settings.encoder)


class Switchable:
    """A real index behind a connection that can be cut."""

    def __init__(self, index):
        self.index, self.name, self.down = index, index.name, False
        self.calls = []
        self.capacity = index.capacity

    def __getattr__(self, name):
        async def call(*arguments):
            self.calls.append((name, *arguments[:1]))
            if self.down:
                raise ConnectionRefusedError
            return await getattr(self.index, name)(*arguments)

        return call


@pytest.fixture
async def parts(settings, database, encoder, tmp_path):
    index = Switchable(EdgeIndex(tmp_path / "own-index", encoder.dimensions))
    indexer = Indexer(database, index, encoder)
    yield (
        index,
        indexer,
        RetrievalService(database, indexer, CorpusCache(database, encoder), encoder, Meanings(TAUGHT), Llm(settings)),
    )
    await index.index.close()


@pytest.fixture
def started(settings, database):
    @asynccontextmanager
    async def start():
        async with open_retrieval(settings, database, Meanings(TAUGHT), Llm(settings)) as retrieval:
            yield retrieval

    return start


async def assert_finds_rent(retrieval, degraded=()):
    recalled = await retrieval.recall(ABOUT_RENT)
    assert (texts(recalled), recalled.degraded) == ([RENT], list(degraded))


async def test_a_card_is_recalled_before_and_after_it_is_indexed(retrieval, shelf):
    await shelf.add(GUITAR)
    assert texts(await retrieval.recall(ABOUT_RENT)) == []
    await shelf.add(RENT)
    await assert_finds_rent(retrieval)
    await retrieval.index_pending(USER)
    assert all(row.indexed and row.vector for row in await shelf.rows())
    assert await retrieval.reindex() == 2
    await retrieval.remove(USER, [])
    await assert_finds_rent(retrieval)


async def test_past_the_embedded_indexs_room_a_card_is_found_without_it(started, shelf, monkeypatch):
    monkeypatch.setattr(EdgeIndex, "capacity", 1)
    async with started() as retrieval:
        for text in (GUITAR, RENT):
            await shelf.add(text)
            await retrieval.index_pending(USER)
        assert all(row.indexed and row.vector for row in await shelf.rows())
        await assert_finds_rent(retrieval)
    async with started() as retrieval:
        await assert_finds_rent(retrieval)
        assert await retrieval.reindex() == 0
    monkeypatch.setattr(EdgeIndex, "capacity", 2)
    async with started() as retrieval:
        await assert_finds_rent(retrieval)
        assert await retrieval.reindex() == 2


async def test_the_embedded_index_loses_nothing_when_it_lets_go_of_what_it_wrote(retrieval, shelf, monkeypatch):
    monkeypatch.setattr(qdrant_edge, "REOPENED_AFTER", 1)
    for text in (RENT, GUITAR):
        await shelf.add(text)
        await retrieval.index_pending(USER)
    await assert_finds_rent(retrieval)


async def test_the_same_on_postgres(settings, postgres_url):
    settings = settings.model_copy(update={"database_url": postgres_url})
    async with open_database(settings) as database:
        await upgrade(database)
        await Shelf(database).add(GUITAR)
        async with open_retrieval(settings, database, Meanings(TAUGHT), Llm(settings)) as retrieval:
            assert texts(await retrieval.recall(ABOUT_RENT)) == []
            await Shelf(database).add(RENT, position=2)
            await assert_finds_rent(retrieval)
            assert await retrieval.reindex() == 2


def lose(folder):
    shutil.rmtree(folder)


def kill_midway(folder):
    next(folder.glob("closed-*")).unlink()


def damage(folder):
    for path in folder.rglob("*.json"):
        path.write_text("{")


@pytest.mark.parametrize("mishap", [lose, kill_midway, damage])
async def test_a_broken_index_is_rebuilt_at_start_up(started, shelf, settings, mishap):
    await shelf.add_all([RENT, GUITAR])
    async with started():
        assert all(row.indexed for row in await shelf.rows())
    mishap(settings.data_dir / INDEX_FOLDER)
    async with started() as retrieval:
        await assert_finds_rent(retrieval)


async def test_a_changed_encoder_is_noticed_at_start_up(started, shelf, database, encoder):
    rent, _ = await shelf.add_all([RENT, GUITAR])
    async with started():
        pass
    await database.set_meta(ENCODER_KEY, "another 2")
    await shelf.change(rent, encoder="another", vector=bytes(8))
    async with started() as retrieval:
        assert {row.encoder for row in await shelf.rows()} == {encoder.name}
        await assert_finds_rent(retrieval)


async def test_recall_outlasts_the_index_and_a_repair_catches_up(parts, shelf):
    index, indexer, retrieval = parts
    guitar = await shelf.add(GUITAR)
    await indexer.repair()
    index.down = True
    rent = await shelf.add(RENT)
    await retrieval.index_pending(USER)
    await shelf.delete(guitar)
    with pytest.raises(Unavailable, match="vector index"):
        await retrieval.remove(USER, [guitar])
    await retrieval.ready()
    await assert_finds_rent(retrieval, ["index"])
    index.down = False
    await indexer.repair()
    assert await index.points() == {point_of(USER, rent)}
    await assert_finds_rent(retrieval)


async def test_an_index_that_empties_while_running_is_noticed(parts, shelf):
    index, indexer, retrieval = parts
    await shelf.add(RENT)
    await indexer.repair()
    await index.clear()
    await assert_finds_rent(retrieval, ["index"])
    await indexer.repair()
    await assert_finds_rent(retrieval)


async def lose_a_point(index, retrieval, shelf, rent):
    await index.delete([point_of(USER, rent)])


async def fail_a_search(index, retrieval, shelf, rent):
    index.down = True
    await retrieval.recall(ABOUT_RENT)


async def fail_a_write(index, retrieval, shelf, rent):
    index.down = True
    await shelf.add(GUITAR)
    await retrieval.index_pending(USER)


async def fail_a_deletion(index, retrieval, shelf, rent):
    guitar = await shelf.add(GUITAR)
    await retrieval.index_pending(USER)
    await shelf.delete(guitar)
    index.down = True
    with pytest.raises(Unavailable):
        await retrieval.remove(USER, [guitar])


async def degraded_for(retrieval, user):
    return (await retrieval.recall(ABOUT_RENT.model_copy(update={"user_id": user}))).degraded


@pytest.mark.parametrize("mishap", [lose_a_point, fail_a_search, fail_a_write, fail_a_deletion])
async def test_one_users_mishap_degrades_and_repairs_nobody_else(parts, shelf, mishap):
    index, indexer, retrieval = parts
    rent, _ = await shelf.add(RENT), await shelf.add(RENT, user="other")
    await indexer.repair()
    await mishap(index, retrieval, shelf, rent)
    index.down = False
    await assert_finds_rent(retrieval, ["index"])
    assert await degraded_for(retrieval, "other") == []
    index.calls.clear()
    await indexer.repair()
    assert {call for call in index.calls if call[0] != "delete"} <= {("prepare",), ("points", USER), ("put", USER)}
    assert await index.points() == {point_of(row.user_id, row.id) for row in await shelf.rows()}
    await assert_finds_rent(retrieval)


async def test_an_index_that_fails_everyone_is_left_alone_and_then_not_read_through(parts, shelf):
    index, indexer, retrieval = parts
    users = [f"user{number}" for number in range(FAILED_USERS + 2)]
    for user in users:
        await shelf.add(RENT, user=user)
    await indexer.repair()
    index.down, index.calls = True, []
    assert [await degraded_for(retrieval, user) for user in users] == [["index"]] * len(users)
    assert len(index.calls) == FAILED_USERS
    index.down, index.calls = False, []
    await indexer.repair()
    assert index.calls == [("prepare",), *(("points", user) for user in users[:FAILED_USERS])]
    assert [await degraded_for(retrieval, user) for user in users] == [[]] * len(users)


async def test_a_doubt_that_arises_during_a_repair_outlasts_it(parts, shelf):
    index, indexer, retrieval = parts
    rent = await shelf.add(RENT)
    await indexer.repair()
    await index.delete([point_of(USER, rent)])
    await assert_finds_rent(retrieval, ["index"])

    async def put_then_doubt(*arguments):
        await index.index.put(*arguments)
        indexer.doubt(USER)

    index.put = put_then_doubt
    await indexer.repair()
    await assert_finds_rent(retrieval, ["index"])
    await indexer.repair()
    await assert_finds_rent(retrieval)


@pytest.mark.filterwarnings("ignore:Payload indexes have no effect")
async def test_a_collection_that_is_lost_is_rebuilt_for_everyone(database, shelf, encoder):
    from qdrant_client import AsyncQdrantClient

    from heartkeep_memory.retrieval.qdrant_server import COLLECTION, ServerIndex

    client = AsyncQdrantClient(":memory:")
    index = ServerIndex(client, encoder.dimensions)
    indexer = Indexer(database, index, encoder)
    points = {point_of(user, await shelf.add(RENT, user=user)) for user in "ab"}
    await indexer.repair()
    await client.delete_collection(COLLECTION)
    assert await indexer.nearest("a", np.ones(encoder.dimensions), 1) is None
    await indexer.repair()
    assert await index.points() == points


async def test_it_is_not_ready_until_the_index_has_answered(parts):
    index, indexer, retrieval = parts
    index.down = True
    await indexer.repair()
    with pytest.raises(Unavailable, match="has not answered"):
        await retrieval.ready()


async def test_a_card_forgotten_while_it_is_being_indexed_leaves_no_point(parts, shelf):
    index, indexer, retrieval = parts
    await indexer.repair()
    rent = await shelf.add(RENT)

    async def forget_then_put(*arguments):
        await shelf.delete(rent)
        await retrieval.remove(USER, [rent])
        await index.index.put(*arguments)

    index.put = forget_then_put
    await retrieval.index_pending(USER)
    assert await index.points() == set()


async def test_a_card_that_another_replica_deleted_is_not_recalled(retrieval, shelf):
    rent, _ = await shelf.add_all([RENT, GUITAR])
    await retrieval.index_pending(USER)
    await assert_finds_rent(retrieval)
    await shelf.delete(rent)
    assert texts(await retrieval.recall(ABOUT_RENT)) == []


async def test_the_cache_catches_up_without_reloading(database, encoder, shelf):
    cache = CorpusCache(database, encoder)
    rent = await shelf.add(RENT)
    corpus = (await cache.current(USER)).corpus
    await shelf.add(GUITAR)
    await shelf.change(rent, status="archived")
    assert (await cache.current(USER)).corpus is corpus
    assert corpus["archived"].tolist() == [True, False]


async def test_the_cache_lets_go_of_the_least_recent_and_the_forgotten(database, encoder, shelf):
    cache = CorpusCache(database, encoder, most_cards=2 * (OVERHEAD_CARDS + 1))
    cards = {user: await shelf.add(RENT, user=user) for user in "abc"}
    for user in "abac":
        await cache.current(user)
    assert [user in cache for user in "abc"] == [True, False, True]
    await shelf.delete(cards["a"], user="a")
    await cache.drop_stale()
    assert [user in cache for user in "abc"] == [False, False, True]
