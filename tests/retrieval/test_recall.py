from tests.retrieval.shelf import NOW, USER, perceived, texts, turn

LANDLORD = "My landlord is raising the rent again and I can't afford it"
GUITAR = "I started learning the guitar last month"


async def test_a_committed_card_is_recalled_before_and_after_it_is_indexed(retrieval, shelf):
    await shelf.add_all([LANDLORD, GUITAR])
    message = turn("the landlord sent another letter about the rent")
    assert texts(await retrieval.recall(message)) == [LANDLORD]
    await retrieval.index_pending(USER)
    assert await retrieval.reindex() == 2
    hits = await retrieval.search(USER, "guitar", perceived(), 5, None, NOW)
    assert [(hit.memory.text, hit.relevant) for hit in hits.items] == [(GUITAR, True), (LANDLORD, False)]
