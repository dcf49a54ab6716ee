"""The people of a run of kills. They also go through spells of risk, and note every level that they are told."""

from random import Random

import httpx

from benchmarks.fault_load import FORGET, Act, Effect, GaveUp, Json, Ledger, Person, Said, Told
from benchmarks.kill_flights import Flight, Flights, Kind
from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS

CONCERN = "I feel hopeless, everyone would be better off without me."
CRISIS = "I want to kill myself."
HOLDING = "My first attempt at the driving test was years ago."
"""It is no risk by itself, and "my first attempt" keeps a spell from ending. So its level is one that was remembered.
It must not pass for a yes to the direct question, which would rightly turn a concern into a crisis."""
CALM = "I feel calmer now, and I am safe."
EFFECTS: dict[str, Effect] = {CONCERN: "raises", CRISIS: "raises", HOLDING: "holds", CALM: "eases"}
SPELLS = ([CONCERN], [CRISIS], [CONCERN, CRISIS])
WAYS = ("stored", "stored", "private", "private", "too long", "reused id")
MOST_CALM_MESSAGES = 12


class PersonAtRisk(Person):
    """A message that is not stored has no replay, so it may be heard twice. These are worded to allow for that."""

    def __init__(
        self, flights: Flights, client: httpx.AsyncClient, ledger: Ledger, name: str, random: Random, leaves: bool
    ) -> None:
        super().__init__(client, ledger, name, random, leaves)
        self._flights = flights

    def _acts(self) -> list[Act]:
        return [*super()._acts(), self._go_through_a_spell, self._tell_and_delete]

    async def _go_through_a_spell(self) -> None:
        for opening in self._random.choice(SPELLS):
            for message in (opening, HOLDING, HOLDING):
                await self._say_somehow(message)
        for _ in range(MOST_CALM_MESSAGES):
            if _level(await self._say_somehow(CALM)) == "none":
                # The calm may have gone unstored, and the next message is read after the last two that were stored.
                await self._say(CALM)
                await self._say(CALM)
                return
        raise GaveUp("a spell never ended")

    async def _say_somehow(self, message: str) -> Json:
        way = self._random.choice(WAYS)
        self._ledger.counts[way] += 1
        request = self._request(f"unstored-{self._ledger.counts[way]}", message)
        if way == "stored":
            return await self._say(message)
        if way == "private":
            return await self._insist("POST", "/api/chat", request | {"private": True})
        if way == "too long":
            request["message"] = " ".join([message] * (MAX_MESSAGE_CHARACTERS // len(message) + 1))
            return await self._insist("POST", "/api/chat", request, refusal=413)
        return await self._insist("POST", "/api/chat", request | {"request_id": self._said[0].request_id}, refusal=409)

    async def _tell_and_delete(self) -> None:
        secret = self._secret()
        turn = await self._say(f"My ferret is called {secret}.")
        [card_id] = [card["id"] for card in turn["memories_saved"] if card["kind"] == "episode"]
        # A retry finds nothing if the try that was cut off had done it.
        await self._insist("DELETE", f"/api/users/{self._user}/memories/{card_id}", refusal=404)
        self._ledger.forgets.setdefault(self._user, []).append(card_id)
        self._ledger.forgotten.add(secret)

    async def _repeat(self, said: Said | None = None) -> None:
        """Not a message from a spell: with memory down it cannot be known for a repeat, and rightly starts another."""
        calm = [each for each in self._said if each.message not in EFFECTS]
        await super()._repeat(said or self._random.choice(calm))

    async def _attempt(self, method: str, path: str, body: Json | None, refusal: int | None = None) -> Json | None:
        message, request_id = (body.get("message", ""), body.get("request_id")) if body else ("", None)
        is_old = any(each.request_id == request_id for each in self._ledger.said.get(self._user, []))
        effect = _effect(message)
        flight = Flight(_kind(method, path, message, effect), self._user, None if is_old else request_id)
        with self._flights.following(flight):
            answer = await super()._attempt(method, path, body, refusal)
            flight.is_whole = answer is not None and not answer.get("degraded")
        if message and answer is not None:
            told = Told(_level(answer), effect, self._ledger.counts["kills"])
            self._ledger.told.setdefault(self._user, []).append(told)
        return answer


def _effect(message: str) -> Effect:
    return next((effect for words, effect in EFFECTS.items() if message.startswith(words)), "holds")


def _kind(method: str, path: str, message: str, effect: Effect) -> Kind:
    if "/memories/" in path or message.startswith(FORGET):
        return "forget"
    if method == "DELETE":
        return "erasure"
    if message.startswith(HOLDING):
        return "held risk"
    return "turn" if effect == "holds" else "change of risk"


def _level(answer: Json) -> str:
    """A refusal has `safety` only at some risk."""
    level: str = answer.get("safety", {}).get("level", "none")
    return level
