import json
from pathlib import Path

import numpy as np
import pytest

from heartkeep.contracts.reading import Embedding
from heartkeep.runtime.encoder import load_encoder
from heartkeep_memory.retrieval.query import form_of
from heartkeep_memory.retrieval.terms import terms, words
from tests.memory.retrieval.shelf import NOW, USER, perceived

RENT = "My landlord is raising the rent"
GUITAR = "I started learning the guitar"


@pytest.fixture
def search(retrieval):
    async def search(query, limit=10, goal=None, reading=None):
        return (await retrieval.search(USER, query, reading or perceived(), limit, goal, NOW)).items

    return search


async def first(search, query):
    return (await search(query))[0].memory


async def test_search_shows_its_parts_and_the_gates_verdict_and_changes_nothing(search, shelf):
    assert await search("guitar") == []
    await shelf.add_all([RENT, GUITAR])
    before = await shelf.rows()
    hits = await search("guitar")
    assert [(hit.memory.text, hit.relevant) for hit in hits] == [(GUITAR, True), (RENT, False)]
    assert hits[0].score == pytest.approx(sum(hits[0].parts.values()))
    assert hits[0].parts["keyword"] > 0 == hits[1].parts["keyword"]
    assert await shelf.rows() == before


async def test_search_fills_its_limit_from_the_index(search, retrieval, shelf):
    await shelf.add_all([f"Note {number}" for number in range(220)])
    await retrieval.index_pending(USER)
    assert len(await search("volcanoes", limit=200)) == 200


async def test_mood_terms_need_the_switch_and_a_relevant_card(search, shelf):
    await shelf.add_all([RENT, GUITAR], resolved=True)
    relevant, other = await search("the rent went up", goal="recovery")
    assert relevant.parts["got_through"] > 0 == other.parts["got_through"]
    await shelf.set_user(ablation={"mar": False})
    assert "got_through" not in (await search("the rent went up", goal="recovery"))[0].parts


async def test_a_given_embedding_is_used_only_if_it_is_this_encoders(search, shelf, settings):
    await shelf.add_all([RENT, GUITAR])
    encoder = load_encoder(settings.encoder)
    of_rent = encoder.pack(encoder.embed([RENT])[0])
    for embedding, expected in ((of_rent, RENT), (Embedding(encoder="another", vector=of_rent.vector), GUITAR)):
        reading = perceived().model_copy(update={"embedding": embedding})
        assert (await search("I am into music", reading=reading))[0].memory.text == expected


async def test_an_answer_is_found_by_the_turn_that_prompted_it(search, shelf):
    await shelf.add("We settled on Pickle")
    await shelf.add("What will you name the new puppy?", session_id="s")
    answer = await shelf.add("We settled on Waldo", session_id="s")
    await shelf.add("We settled on Bruno")
    assert answer in [hit.memory.id for hit in await search("What is the puppy's name?", limit=2)]


async def test_a_named_date_or_speaker_picks_among_like_cards(search, shelf):
    in_march = await shelf.add("I went hiking", days_ago=95, speaker="Ines Duarte")
    yesterday = await shelf.add("I went hiking", days_ago=1, speaker="Ines Duarte")
    by_olu = await shelf.add("I went hiking", days_ago=40, speaker="Olu")
    await shelf.add("I went hiking", days_ago=41, speaker="Ines Duarte")
    assert (await first(search, "Who went hiking in March?")).id == in_march
    assert (await first(search, "who went hiking yesterday")).id == yesterday
    assert (await first(search, "Where was Olu's hike?")).id == by_olu


@pytest.mark.parametrize("text", ["?", "🙂", "a" * 20_000, "1 may " * 3000, "好" * 20_000, ". " * 10_000], ids=len)
async def test_odd_texts_are_searched_like_any_other(search, shelf, text):
    await shelf.add_all([text, RENT])
    assert len(await search(text)) == 2


async def test_a_remark_ranks_messages_as_mean_subtracted_dense_search_does(retrieval, shelf, settings):
    remarks = json.loads((Path(__file__).parent / "remarks.json").read_bytes())
    said = [memory for memory, _ in remarks["implied"]]
    for card_id, (fact, _) in zip(await shelf.add_all(said), remarks["related"], strict=False):
        await shelf.add(fact, kind="fact", type="personal_fact", origins=[card_id])
    messages = [row.id for row in await shelf.rows()][: len(said)]
    source = {row.id: messages.index(row.origins[0]) for row in await shelf.rows()}
    encoder = load_encoder(settings.encoder)
    vectors = encoder.embed(said)
    centred = vectors - vectors.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    for _, remark in remarks["implied"]:
        nearest = np.argsort(-centred @ (encoder.embed([remark])[0] - vectors.mean(axis=0)))[:10]
        hits = await retrieval.search(USER, remark, perceived(), 10, None, NOW)
        assert {source[hit.memory.id] for hit in hits.items} == set(nearest), remark


def test_terms_ignore_inflection_case_accents_and_apostrophes():
    assert terms("Zoë’s mum bought the CAFÉS") == terms("zoe mom buying a cafe") == ["zoe", "mother", "buy", "cafe"]
    assert terms("我的老板生病了") == ["老板", "板生", "生病"]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("where did i park", "question"),
        ("I was thinking back to the spring and all that went on. Which book?", "question"),
        ("dentist appointment", "question"),
        ("When I was small we had a boat", "remark"),
        ("they booked a fondue place, what should i do", "remark"),
        ("The party is on a boat. Any tips?", "remark"),
        ("I saw a film about a boat. What was it called?", "question"),
        ("What should I do?", "question"),
        ("It was a long day and it went on and on. " * 6, "story"),
    ],
)
def test_the_form_of_a_query(text, form):
    assert form_of(text, words(text)) == form


async def test_a_question_is_reread_with_its_best_matches_and_a_remark_is_not(search, shelf):
    await shelf.add_all(
        [f"I moved box {number} into the attic" for number in range(20)] + ["The attic key is in a jar"]
    )
    hits = await search("where is the key to the attic?", limit=20)
    gains = [hit.parts["reranker"] for hit in hits]
    assert "jar" in hits[0].memory.text and gains[0] == max(gains) > 0 == max(gains[15:])
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert (await search("where is the key to the attic?", limit=3)) == hits[:3]
    assert "reranker" not in (await search("I went up to the attic and it was cold"))[0].parts
