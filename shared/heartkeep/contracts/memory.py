"""Memory's interfaces. Each is implemented by `service.py` in the feature folder of the same name."""

from datetime import datetime
from typing import Protocol

from heartkeep.contracts import cards
from heartkeep.contracts.affective import Profile
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cards import Card, CardEdit, Hits, Page, Recalled
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.context import Context
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, Threads
from heartkeep.contracts.plan import Appraised
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import Committed, RecallRequest, Reply, TurnRecord
from heartkeep.contracts.status import MemoryStatus
from heartkeep.contracts.transfer import ImportCounts, ImportedSession
from heartkeep.contracts.turn import Shadow, State
from heartkeep.contracts.users import Ablation, Exchange, Receipt, SafetyPlan, Session, UserSettings
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Goal


class Turns(Protocol):
    async def load(self, user_id: str, at: datetime, request_id: str | None = None) -> Context: ...

    async def commit(self, record: TurnRecord) -> Committed:
        """One transaction. A `turn_id` or `request_id` that is already stored changes nothing."""

    async def replace_reply(self, user_id: str, turn_id: str, reply: Reply) -> None: ...

    async def history(self, user_id: str, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
        """Newest first."""


class Sessions(Protocol):
    async def open(self, user_id: str, at: datetime, used_card_ids: list[str]) -> str:
        """End the open session and start another, noting the cards that its opener used."""

    async def end(self, user_id: str, at: datetime) -> str | None:
        """The id of the session that ended, if one was open."""

    async def idle_users(self, now: datetime, limit: int) -> list[str]:
        """Users whose open session has been silent for long enough to end."""

    async def end_if_idle(self, user_id: str, now: datetime) -> None: ...

    async def page(self, user_id: str, limit: int, cursor: str | None) -> Page[Session]:
        """Newest first."""


class Users(Protocol):
    async def settings(self, user_id: str) -> UserSettings | None:
        """None for an unknown user."""

    async def save_settings(self, user_id: str, settings: UserSettings) -> None: ...

    async def save_ablation(self, user_id: str, ablation: Ablation) -> None: ...

    async def save_safety_plan(self, user_id: str, plan: SafetyPlan) -> None: ...

    async def state(self, user_id: str) -> State: ...

    async def save_shadow(self, user_id: str, shadow: Shadow) -> None: ...

    async def save_appraisal(self, user_id: str, appraised: Appraised) -> None: ...


class Cards(Protocol):
    async def page(
        self, user_id: str, kind: CardKind | None, status: CardStatus | None, limit: int, cursor: str | None
    ) -> Page[Card]:
        """Newest first."""

    async def add(self, user_id: str, edit: CardEdit, perceived: Perceived, at: datetime) -> Card: ...


class Retrieval(Protocol):
    async def recall(self, request: RecallRequest) -> Recalled: ...

    async def search(
        self, user_id: str, query: str, perceived: Perceived, limit: int, goal: Goal | None, at: datetime
    ) -> Hits: ...

    async def reindex(self) -> int:
        """Rebuild the vector index from SQL; the number of cards indexed."""


class Affective(Protocol):
    async def profile(self, user_id: str) -> Profile: ...

    async def rate(self, user_id: str, turn_id: str, helpful: bool) -> None:
        """Replace the turn's reward. Another user's turn, or none, is `NotFound`."""


class Forgetting(Protocol):
    async def find(self, request: RecallRequest) -> cards.Forgetting | None:
        """Called for a request to forget, and for the message after one that needed confirmation. Changes nothing."""

    async def forget_card(self, user_id: str, card_id: str) -> int:
        """How many cards went."""

    async def correct_card(self, user_id: str, card_id: str, edit: CardEdit, perceived: Perceived) -> Card: ...

    async def erase(self, user_id: str) -> Receipt: ...


class Transfer(Protocol):
    async def import_sessions(self, user_id: str, sessions: list[ImportedSession]) -> ImportCounts:
        """Returns once the cards are searchable."""

    async def export(self, user_id: str) -> JsonObject:
        """`NotFound` for an unknown user. The result has `format: "heartkeep-export"`, `version` and `user_id`."""

    async def check_export(self, export: JsonObject) -> None:
        """`Invalid`, naming the field, unless `restore` would accept it."""

    async def restore(self, export: JsonObject) -> ImportCounts: ...


class Outreach(Protocol):
    async def threads(self, user_id: str, at: datetime) -> Threads: ...

    async def check_in_users(self, after: str | None, limit: int) -> list[str]:
        """Users who opted in, in order of id."""

    async def save_check_in(self, user_id: str, decision: CheckInDecision, at: datetime) -> CheckIn | None:
        """None when the user already has one for that day in their zone."""

    async def unannounced_check_ins(self, limit: int) -> list[CheckIn]: ...

    async def mark_announced(self, user_id: str, checkin_id: str) -> None: ...

    async def check_in(self, user_id: str, checkin_id: str) -> CheckIn: ...


class Installation(Protocol):
    async def config(self) -> LlmConfig | None: ...

    async def save_config(self, config: LlmConfig) -> None: ...

    async def count_referral(self, year: int) -> None: ...

    async def status(self) -> MemoryStatus: ...
