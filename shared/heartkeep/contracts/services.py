"""What each service offers the gateway.

In one process the gateway holds the implementations themselves; otherwise `heartkeep.runtime.rpc` serves and calls
these same methods over HTTP. Arguments and results are anything that pydantic can carry, and a refusal is a `Problem`.
"""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Protocol

from heartkeep.contracts import memory
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.briefing import Briefing, Known
from heartkeep.contracts.characters import Character
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.outreach import CheckInDecision, CheckInTerms, Opener, Threads
from heartkeep.contracts.plan import Appraised, Plan
from heartkeep.contracts.reading import Opinion, Perceived
from heartkeep.contracts.requests import (
    HandedOver,
    PlanRequest,
    ReplyEvent,
    ReplyRequest,
    Reviewed,
    ReviewRequest,
)


class Service(Protocol):
    async def ready(self) -> None:
        """Raise unless the service can do its work."""


class Perception(Service, Protocol):
    async def read(
        self, texts: list[str], before: list[list[Earlier]] | None = None, can_wait: bool = False
    ) -> list[Perceived]:
        """`before` has, for each text, the messages that it follows, oldest first.

        Several texts, or one that `can_wait`, keep off the threads that turns use.
        """

    async def glance(self, query: str) -> Perceived:
        """What ranking needs. Risk, cues and sensitivity are not read, so it is never for a message to be answered."""

    async def consult(self, text: str, llm: LlmConfig) -> Opinion:
        """The LLM's own reading."""


class Planner(Service, Protocol):
    async def plan(self, request: PlanRequest) -> Plan: ...

    async def appraise(
        self, state: JsonObject, event: str, at: datetime, character: Character | None = None
    ) -> Appraised:
        """Apply one of the character's world events. An unknown event is `Invalid`."""


class Responder(Service, Protocol):
    def reply(self, request: ReplyRequest) -> AsyncIterator[ReplyEvent]: ...

    async def hand_over(self, request: ReplyRequest) -> HandedOver: ...

    async def review(self, request: ReviewRequest) -> Reviewed: ...

    async def brief(self, known: Known) -> Briefing: ...

    async def open(
        self, threads: Threads, known: Known | None = None, llm: LlmConfig | None = None, persona: str | None = None
    ) -> Opener:
        """Given what is known, the model writes it; failing that, the composer."""

    async def check_in(
        self, threads: Threads, known: Known | None = None, llm: LlmConfig | None = None
    ) -> CheckInDecision: ...

    async def next_check_in(self, threads: Threads) -> datetime:
        """The first moment from `threads.at` at which one would be sent, if nothing changed. A week on at the most."""

    async def check_in_terms(self) -> CheckInTerms: ...


class Memory(Service, Protocol):
    """One small interface for each feature. Whoever calls a method that writes holds the user's lock. Reads of an
    unknown user give empty results and create nothing, unless a method says otherwise."""

    @property
    def turns(self) -> memory.Turns: ...

    @property
    def sessions(self) -> memory.Sessions: ...

    @property
    def users(self) -> memory.Users: ...

    @property
    def retention(self) -> memory.Retention: ...

    @property
    def characters(self) -> memory.Characters: ...

    @property
    def cards(self) -> memory.Cards: ...

    @property
    def briefing(self) -> memory.Briefing: ...

    @property
    def retrieval(self) -> memory.Retrieval: ...

    @property
    def affective(self) -> memory.Affective: ...

    @property
    def forgetting(self) -> memory.Forgetting: ...

    @property
    def transfer(self) -> memory.Transfer: ...

    @property
    def outreach(self) -> memory.Outreach: ...

    @property
    def risk(self) -> memory.Risk: ...

    @property
    def reviews(self) -> memory.Reviews: ...

    @property
    def stats(self) -> memory.Statistics: ...

    @property
    def events(self) -> memory.Events: ...

    @property
    def installation(self) -> memory.Installation: ...
