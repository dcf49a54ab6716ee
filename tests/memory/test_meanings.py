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
