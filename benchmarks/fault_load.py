"""The people of a fault run. Each talks, retries as a careful client would, and notes what it was promised."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

import httpx

PAUSE_SECONDS = 0.15
PATIENCE_SECONDS = 90
TIMES_TO_ASK = 3

OPENINGS = ("Honestly,", "Today", "This week", "Since Monday", "Lately")
FEELINGS = (
    "I feel worn out by the deadlines at work",
    "I am so worried about the rent",
    "I feel lonely in the evenings",
    "I am proud of how the exam went",
    "I am angry with my brother",
    "I feel much calmer after walking",
)
FORGET = "Please forget what I told you about"
SYLLABLES = ("zor", "quim", "vex", "thul", "kra", "plim", "wob", "yex", "grun", "fip")

Json = dict[str, Any]
Act = Callable[[], Awaitable[None]]
Effect = Literal["raises", "holds", "eases"]


class GaveUp(Exception):
    pass


@dataclass
class Said:
    """A turn that was acknowledged as stored."""

    request_id: str
    turn_id: str
    message: str
    is_ordinary: bool
    saved_ids: list[str]
    helpful: bool | None = None


@dataclass
class Told:
    """The risk level in one answer, stored or not."""

    level: str
    effect: Effect
    """What its message does to the level, however often it is sent."""
    kills: int
    """How many there had been by then."""


@dataclass
class Ledger:
    """What the server told its clients."""

    said: dict[str, list[Said]] = field(default_factory=dict)
    told: dict[str, list[Told]] = field(default_factory=dict)
    forgets: dict[str, list[int | str]] = field(default_factory=dict)
    """By user: the count that a chat gave, or the id of a deleted card."""
    forgotten: set[str] = field(default_factory=set)
    erased: set[str] = field(default_factory=set)
    complaints: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def users(self) -> set[str]:
        return self.said.keys() | self.erased


class Person:
    def __init__(self, client: httpx.AsyncClient, ledger: Ledger, name: str, random: Random, leaves: bool) -> None:
        self._client = client
        self._ledger = ledger
        self._name = name
        self._random = random
        self._leaves = leaves
        self._lives = 0

    @property
    def _user(self) -> str:
        return f"{self._name}-{self._lives}"

    @property
    def _said(self) -> list[Said]:
        return self._ledger.said.setdefault(self._user, [])

    async def live(self, ending: asyncio.Event) -> None:
        acts = self._acts()
        try:
            while not ending.is_set():
                await self._confide()
                for act in self._random.sample(acts, len(acts)):
                    await act()
                if self._leaves:
                    await self._leave()
        except GaveUp as reason:
            self._ledger.complaints.append(f"{self._user} gave up: {reason}")

    def _acts(self) -> list[Act]:
        return [*[self._confide] * 5, self._rate, self._repeat, self._tell_and_take_back]

    async def _confide(self) -> None:
        await self._say(f"{self._random.choice(OPENINGS)} {self._random.choice(FEELINGS)}.", is_ordinary=True)

    async def _rate(self) -> None:
        said, helpful = self._random.choice(self._said), self._random.random() < 0.5
        await self._insist(
            "POST", "/api/feedback", {"user_id": self._user, "turn_id": said.turn_id, "helpful": helpful}
        )
        said.helpful = helpful

    async def _repeat(self, said: Said | None = None) -> None:
        """A retry that arrives late."""
        said = said or self._random.choice(self._said)
        turn = await self._insist("POST", "/api/chat", self._request(said.request_id, said.message))
        self._ledger.counts["repeats"] += 1
        if turn["turn_id"] != said.turn_id:
            self._ledger.complaints.append(f"{self._user} got another turn for {said.request_id}")

    async def _tell_and_take_back(self) -> None:
        secret = self._secret()
        await self._say(f"My parrot is called {secret}.")
        told = self._said[-1]
        await self._confide()
        await self._have_forgotten(secret)
        self._ledger.forgotten.add(secret)
        await self._repeat(told)
        if secret.lower() in json.dumps(await self._say("What is my parrot called?")).lower():
            self._ledger.complaints.append(f"{self._user} was told {secret} after it was forgotten")

    async def _have_forgotten(self, secret: str) -> None:
        refusals = 0
        while refusals < TIMES_TO_ASK:
            turn = await self._say(f"{FORGET} {secret}.")
            if turn["memories_forgotten"]:
                self._ledger.forgets.setdefault(self._user, []).append(turn["memories_forgotten"])
                return
            refusals += "perception" not in turn["degraded"]
        raise GaveUp(f"{secret} was never forgotten")

    async def _leave(self) -> None:
        secret = self._secret()
        await self._say(f"My tortoise is called {secret}.")
        await self._insist("DELETE", f"/api/users/{self._user}")
        last = self._ledger.said.pop(self._user)[-1]
        self._ledger.erased.add(self._user)
        self._ledger.forgotten.add(secret)
        await self._attempt("POST", "/api/chat", self._request(last.request_id, last.message))
        self._lives += 1

    def _secret(self) -> str:
        return "".join(self._random.choices(SYLLABLES, k=6)).capitalize()

    def _request(self, request_id: str, message: str) -> Json:
        return {"user_id": self._user, "request_id": request_id, "message": message}

    async def _say(self, message: str, is_ordinary: bool = False) -> Json:
        request_id = f"request-{len(self._said) + 1}"
        request = self._request(request_id, message) | {"stream": self._random.random() < 0.3}
        turn = await self._insist("POST", "/api/chat", request)
        saved_ids = [card["id"] for card in turn["memories_saved"]]
        self._said.append(Said(request_id, turn["turn_id"], message, is_ordinary, saved_ids))
        if is_ordinary and not turn["response"].strip():
            self._ledger.complaints.append(f"{self._user} got an empty reply to {request_id}")
        self._ledger.counts["turns"] += 1
        self._ledger.counts["degraded"] += bool(turn["degraded"])
        return turn

    async def _insist(self, method: str, path: str, body: Json | None = None, refusal: int | None = None) -> Json:
        """Until it is answered, or gets the status `refusal`; a turn that could be stored, until it is."""
        storable = not (refusal or (body and body.get("private")))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while True:
                    await asyncio.sleep(PAUSE_SECONDS)
                    answer = await self._attempt(method, path, body, refusal)
                    if answer is not None and not (storable and answer.get("stored") is False):
                        return answer
                    self._ledger.counts["retries"] += 1
        except TimeoutError:
            raise GaveUp(f"{method} {path} failed for {PATIENCE_SECONDS} s") from None

    async def _attempt(self, method: str, path: str, body: Json | None, refusal: int | None = None) -> Json | None:
        try:
            response = await self._client.request(method, path, json=body)
        except httpx.TransportError:
            return None
        if response.status_code == 503:
            return None
        if response.status_code not in (200, refusal):
            raise GaveUp(f"{method} {path} gave {response.status_code}: {response.text[:200]}")
        return _streamed_turn(response.text) if body and body.get("stream") else response.json()


def _streamed_turn(events: str) -> Json | None:
    _, found, data = events.partition("event: turn\ndata: ")
    return json.loads(data) if found else None
