"""Chats, imports, edits, forgets and restarts in a seeded order: only the matter goes, and it goes from every store."""

import random
from contextlib import AsyncExitStack

import pytest

from tests.support.ana import ANA, cards, history, left_of, transcript
from tests.support.gateway import changed, running_gateway

pytestmark = pytest.mark.usefixtures("catalogued")

STEPS = 45
FACTS = (f"My {who} is called {{}}" for who in ("sister", "brother", "cousin", "friend", "dog", "cat"))
STATEMENTS = (*FACTS, "I am allergic to {}")
STORIES = ("{} shouted at me in the canteen", "I lent my bicycle to {}", "The letter from {} came late")
ASIDES = ("I have been feeling lonely", "My homework is piling up", "The kitchen tap drips all night")
# What a turn or a new fact may change on an older card, which no forget is involved in.
LASTING = ("id", "kind", "type", "text", "quote", "subject", "exact_value", "emotion", "topic")


class Life:
    """Each matter has a made-up name, which stands nowhere else."""

    def __init__(self, seed, settings):
        self.random, self.settings = random.Random(seed), settings
        self.stack = AsyncExitStack()
        self.sentences = {}
        self.forgotten = []
        self.files = []

    async def restart(self):
        await self.stack.aclose()
        self.gateway = await self.stack.enter_async_context(running_gateway(self.settings))

    def name(self):
        syllables = (self.random.choice("bdfgkmptvz") + self.random.choice("aeiou") for _ in range(4))
        return f"Q{self.random.choice('aeo')}{''.join(syllables)}x"

    def sentence(self, forms):
        stated = [one for one in self.sentences.values() if one.startswith(("My", "I am"))]
        if forms is STATEMENTS and stated and self.random.random() < 0.2:
            return self.random.choice(stated)
        name = self.name()
        self.sentences[name] = self.random.choice(forms).format(name)
        return self.sentences[name]

    def message(self):
        stated = [self.sentence(STATEMENTS) for _ in range(self.random.randint(0, 2))]
        aside = self.random.sample(ASIDES, self.random.randint(0, 1))
        story = [self.sentence(STORIES)] if not stated or self.random.random() < 0.4 else []
        sentences = [*dict.fromkeys(stated), *aside, *story]
        return ". ".join(self.random.sample(sentences, len(sentences)))

    async def chat(self):
        await self.gateway.say(self.message())

    async def ask(self):
        if self.sentences:
            await self.gateway.say(f"What did I tell you about {self.random.choice(list(self.sentences))}?")

    async def new_session(self):
        await self.gateway.json("POST", f"{ANA}/sessions", {})

    async def bring(self):
        messages = [self.message() for _ in range(3)]
        answered = [part for one in messages for part in (one, {"role": "assistant", "content": f"You said: {one}"})]
        self.files.append(transcript(*answered, session_id=f"old-{len(self.files)}"))
        await self.gateway.json("POST", "/api/import", self.files[-1])

    async def export(self):
        self.files.append(await self.gateway.json("GET", f"{ANA}/export"))

    async def bring_again(self):
        assert (await self.gateway.json("POST", "/api/import", self.random.choice(self.files)))["memories"] == 0

    async def forget(self):
        name = self.random.choice(list(self.sentences))
        assert (await self.gateway.say(f"Please forget about {name}"))["memories_forgotten"]
        return name

    async def delete(self):
        if found := await self.a_fact():
            await self.gateway.json("DELETE", f"{ANA}/memories/{found[1]}")
            return found[0]
        return None

    async def edit(self):
        if found := await self.a_fact():
            old, new = found[0], self.name()
            self.sentences[new] = self.sentences[old].replace(old, new)
            await self.gateway.json("PATCH", f"{ANA}/memories/{found[1]}", {"text": self.sentences[new]})
            return old
        return None

    async def a_fact(self):
        facts = await cards(self.gateway, kind="fact")
        named = [(name, card["id"]) for name in self.sentences for card in facts if name in card["text"]]
        return self.random.choice(named) if named else None

    async def step(self):
        removing = [self.forget, self.delete, self.edit] if self.sentences else []
        adding = [self.chat] * 4 + [self.bring, self.ask, self.new_session, self.export, self.bring_again]
        act = self.restart if self.random.random() < 0.08 else self.random.choice(adding + removing * 2)
        before, said = await cards(self.gateway), await history(self.gateway)
        name = await act()
        self.check_cards(before, await cards(self.gateway), name, exactly=act in removing)
        self.check_messages(said, await history(self.gateway), name)
        if name:
            self.forgotten.append(name)
            del self.sentences[name]
        assert await left_of(self.gateway, *self.forgotten, pattern="heartkeep.db*") == []

    def check_cards(self, before, after, name, exactly):
        now = {card["id"]: card for card in after}
        for card in before:
            if card["kind"] == "session_summary" and exactly:
                continue  # Written again from what remains.
            if not (name and name in card["text"]):
                fields = set(card) - {"status"} if exactly else LASTING
                assert {field: now[card["id"]][field] for field in fields} == {field: card[field] for field in fields}
            elif card["kind"] == "episode":
                self.check_rest(card["text"], now.get(card["id"], {"text": ""})["text"], name)

    def check_messages(self, before, after, name):
        now = {turn["turn_id"]: turn["message"] for turn in after}
        for turn in before:
            if name and name in turn["message"]:
                self.check_rest(turn["message"], now.get(turn["turn_id"], ""), name)
            else:
                assert now[turn["turn_id"]] == turn["message"]

    def check_rest(self, old, new, name):
        for sentence in (*self.sentences.values(), *ASIDES):
            assert (sentence in new) == (sentence in old and name not in sentence), (old, new)


@pytest.mark.parametrize(
    ("seed", "database_url"), [(1, "sqlite"), (2, "sqlite"), (3, "postgres")], indirect=["database_url"]
)
async def test_only_the_matter_goes_and_it_goes_from_every_store(settings, seed, database_url):
    life = Life(seed, changed(settings, database_url=database_url))
    async with life.stack:
        await life.restart()
        await life.bring()
        for _ in range(STEPS):
            await life.step()
        assert len(life.forgotten) >= 8
        assert await left_of(life.gateway, *life.forgotten) == []
