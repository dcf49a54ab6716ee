from types import SimpleNamespace

from heartkeep_memory.meanings.cache import Meanings

TEXTS = ["aaaa", "bbbb", "cccc", "dddd"]


async def test_each_question_affords_a_few_more_texts_and_is_not_kept_itself(network):
    meanings = Meanings(network)
    scored = [sorted(await meanings.score("ana", "answers", "why?", TEXTS, passes=3)) for _ in range(2)]
    assert scored == [TEXTS[:2], TEXTS]
    assert sorted(network.read) == [*TEXTS, "why?", "why?"]


async def test_the_least_lately_used_meaning_gives_way(network):
    meanings = Meanings(network, most_bytes=16)
    for text in ("aaaa", "bbbb", "aaaa", "cccc", "aaaa", "bbbb"):
        await meanings.score("ana", "answers", "?", [text])
    assert [text for text in network.read if text != "?"] == ["aaaa", "bbbb", "cccc", "bbbb"]


async def test_a_standing_pair_is_related_once_unless_it_is_private_or_words_have_gone(network):
    meanings, pairs = Meanings(network, most_bytes=0), [("mum", "aaaa"), ("mum", "secret")]

    async def read_for(user):
        network.read.clear()
        assert set(await meanings.standing(user, "covers", pairs, unkept={"secret"})) == set(pairs)
        return sorted(network.read)

    everything = ["aaaa", "mum", "secret"]
    assert [await read_for(user) for user in ("ana", "ana", "ben")] == [everything, ["mum", "secret"], everything]
    async with meanings.follow(SimpleNamespace(user_id="ana", erased=False, deleted_words=frozenset())):
        pass
    assert [await read_for(user) for user in ("ana", "ben")] == [everything, ["mum", "secret"]]
