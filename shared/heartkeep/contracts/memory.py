"""Memory's interfaces. Each is implemented by `service.py` in the feature folder of the same name.

A `user_id` may be the space of one of that user's characters, as `characters.space_of` gives it. A method that takes
the id of a card or a turn looks in all of the user's spaces.
"""

from datetime import date, datetime
from typing import Protocol

from heartkeep.contracts import cards
from heartkeep.contracts.affective import Profile
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Card, CardEdit, Hits, Page, Recalled, Sought
from heartkeep.contracts.characters import Character
from heartkeep.contracts.config import Choices, LlmConfig
from heartkeep.contracts.context import Context
from heartkeep.contracts.events import Event
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, CheckInTerms, Opener, Threads
from heartkeep.contracts.plan import Appraised
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import (
    AwaitedReply,
    Committed,
    Compared,
    ForgetRequest,
    RecallRequest,
    Reply,
    Reviewed,
    TurnRecord,
)
from heartkeep.contracts.reviews import Review, ReviewOutcome, ReviewStatus, ReviewTurn
from heartkeep.contracts.stats import ListedUser, Stats, Tally
from heartkeep.contracts.status import MemoryStatus
from heartkeep.contracts.transfer import ImportedSession, ImportJob, ImportStep, PackedExport, ReadText
from heartkeep.contracts.turn import Shadow, State
from heartkeep.contracts.users import Ablation, Exchange, Receipt, SafetyPlan, Session, UserSettings
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Goal
from heartkeep.contracts.watch import RiskRecord


class Turns(Protocol):
    async def load(
        self, user_id: str, at: datetime, request_id: str | None = None, message: str = "", character: str | None = None
    ) -> Context: ...

    async def compare(self, user_id: str, perceived: Perceived, at: datetime) -> Compared:
        """The slow part of a commit, which can be done while a model writes. It changes nothing."""

    async def commit(self, record: TurnRecord) -> Committed:
        """One transaction, with its events. A `turn_id` or `request_id` that is already stored changes nothing."""

    async def replace_reply(self, user_id: str, turn_id: str, reply: Reply) -> None: ...

    async def awaited_reply(self, user_id: str, turn_id: str) -> AwaitedReply | None:
        """None if there is no such turn. One that was not handed to an app is a `Conflict`."""

    async def keep_own_reply(self, user_id: str, turn_id: str, reviewed: Reviewed) -> bool:
        """False if something has been forgotten since the turn, since the reply could repeat it."""

    async def history(self, user_id: str, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
        """Newest first."""


class Sessions(Protocol):
    async def open(self, user_id: str, at: datetime, used_card_ids: list[str]) -> str:
        """End the open session and start another, noting the cards that its opener used."""

    async def keep_opener(self, user_id: str, opener: Opener, at: datetime) -> None:
        """For a chat model to read. The cards that it used are noted here, in place of `open`."""

    async def end(self, user_id: str, at: datetime) -> str | None:
        """In each of the user's spaces. Gives the id of a session that ended, if one was open."""

    async def idle_users(self, now: datetime, limit: int) -> list[str]:
        """Users whose open session has been silent for long enough to end."""

    async def end_if_idle(self, user_id: str, now: datetime) -> None: ...

    async def page(self, user_id: str, limit: int, cursor: str | None) -> Page[Session]:
        """Newest first."""


class Users(Protocol):
    async def settings(self, user_id: str) -> UserSettings | None:
        """None for an unknown user."""

    async def erased_at(self, user_id: str) -> datetime | None:
        """When a user of this id was last erased."""

    async def tokens_ended_at(self, user_id: str) -> datetime | None:
        """By the operator, or by an erasure."""

    async def end_tokens(self, user_id: str, at: datetime) -> None:
        """It needs no stored user, since a token does not."""

    async def save_settings(self, user_id: str, settings: UserSettings) -> None: ...

    async def save_ablation(self, user_id: str, ablation: Ablation) -> None: ...

    async def save_safety_plan(self, user_id: str, plan: SafetyPlan) -> None: ...

    async def state(self, user_id: str) -> State: ...

    async def save_shadow(self, user_id: str, shadow: Shadow) -> None: ...

    async def save_appraisal(self, user_id: str, appraised: Appraised) -> None: ...


class Retention(Protocol):
    async def silent_users(self, since: datetime, limit: int) -> list[str]:
        """The longest silent first. Never a character's space, nor someone whose import has yet to be read."""

    async def is_silent(self, user_id: str, since: datetime) -> bool:
        """Whether `silent_users` would still list them."""

    async def note_activity(self, user_id: str) -> None:
        """For a message that nothing is stored for."""

    async def drop_lone_reviews(self, since: datetime) -> None:
        """Those of people who are not stored, and so cannot be found silent, unless they were opened since then."""


class Characters(Protocol):
    async def get(self, character_id: str) -> Character:
        """`NotFound` for an unknown one."""

    async def page(self, limit: int, cursor: str | None) -> Page[Character]: ...

    async def save(self, character: Character) -> None: ...

    async def delete(self, character_id: str) -> Character: ...


class Cards(Protocol):
    async def page(
        self,
        user_id: str,
        kind: CardKind | None,
        status: CardStatus | None,
        limit: int,
        cursor: str | None,
        sought: Sought | None = None,
        card_ids: list[str] | None = None,
    ) -> Page[Card]:
        """The shared memory's, and then each character's own. Each part is newest first."""

    async def by_ids(self, user_id: str, card_ids: list[str]) -> list[Card]: ...

    async def add(self, user_id: str, edit: CardEdit, perceived: Perceived, at: datetime) -> Card: ...


class Briefing(Protocol):
    async def as_of(self, user_id: str, at: datetime | None) -> Known:
        """Ignoring anything said after `at`."""

    async def for_session(self, user_id: str, session_id: str, at: datetime, with_its_facts: bool = False) -> Known:
        """A long session's own facts come in any case."""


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
    async def forget(self, request: ForgetRequest) -> cards.Forgetting | None:
        """For a request to forget, and the message after one that needed confirmation; None if that is no answer."""

    async def take_back(self, user_id: str, turn_id: str) -> None:
        """Empty a turn whose message was edited. What other messages also told stays, and what it ended holds again."""

    async def last_forgot_at(self, user_id: str) -> datetime | None:
        """When a request in chat last removed something."""

    async def forget_card(self, user_id: str, card_id: str) -> int:
        """How many cards went."""

    async def correct_card(self, user_id: str, card_id: str, edit: CardEdit, perceived: Perceived) -> Card: ...

    async def erase(self, user_id: str, at: datetime, lasting: bool = True) -> Receipt:
        """Unless `lasting`, as for a throwaway user, it leaves no tombstone and no event."""


class Transfer(Protocol):
    """An import is a job: all of its file is queued, and then read and stored a few texts at a time.

    Any call can be made twice. Those that queue are numbered by `step`, from 1, so that they count once.
    """

    async def timezones(self, user_ids: list[str]) -> dict[str, str]:
        """Of those who exist."""

    async def own_names(self, user_id: str) -> list[str]: ...

    async def check_export(self, export: PackedExport) -> None:
        """`Invalid`, naming the field, unless it could be restored."""

    async def begin(self, job: ImportJob, token_user: str | None, began_at: datetime) -> None: ...

    async def queue(self, user_id: str, job_id: str, step: int, sessions: list[ImportedSession]) -> None: ...

    async def stage_export(self, job_id: str, step: int, export: PackedExport) -> None:
        """All of a checked export, or none, for `restore_next`. The user must have no other waiting."""

    async def restore_next(self, user_id: str) -> bool:
        """One part of the user's staged export. False if there is none."""

    async def accept(self, job_id: str, refusal: str | None) -> None:
        """All is queued. With a `refusal` of some of the file, the job will end as failed."""

    async def due_jobs(self) -> list[str]:
        """Those to work on: accepted, abandoned while they were being queued, or put off long enough ago."""

    async def next_step(self, job_id: str) -> ImportStep | None:
        """None once only `finish` is left."""

    async def store(self, user_id: str, job_id: str, read: list[ReadText]) -> None:
        """A text that has been forgotten since is dropped, and one that has lost words stays unread."""

    async def make_searchable(self, user_id: str) -> None: ...

    async def finish(self, job_id: str) -> None:
        """Index some of its users' cards or, once all are searchable, end the job."""

    async def put_off(self, job_id: str, error: str) -> None:
        """It counts as failed until a later try ends it."""

    async def job(self, job_id: str, token_user: str | None) -> ImportJob | None:
        """With a `token_user`, only one that was begun with their token."""

    async def drop(self, job_id: str) -> None: ...

    async def export(self, user_id: str) -> JsonObject:
        """`NotFound` for an unknown user. The result has `format: "heartkeep-export"`, `version` and `user_id`."""


class Outreach(Protocol):
    async def threads(self, user_id: str, at: datetime) -> Threads: ...

    async def take_due(self, now: datetime, until: datetime, terms: CheckInTerms, limit: int) -> list[str]:
        """Users who opted in, and whose time has come or whose records have changed. They are put off `until` then."""

    async def put_off(self, user_id: str, taken_until: datetime, until: datetime) -> None:
        """Unless their records have changed since they were taken."""

    async def save_check_in(self, user_id: str, decision: CheckInDecision, at: datetime) -> CheckIn | None:
        """With its event. None when the user already has one for that day in their zone."""

    async def check_in(self, user_id: str, checkin_id: str) -> CheckIn: ...


class Risk(Protocol):
    async def save(self, user_id: str, record: RiskRecord) -> None:
        """In a transaction of its own, for a message that no turn is stored for."""


class Reviews(Protocol):
    """They are opened with the risk state. None of these needs the user's lock."""

    async def page(
        self, status: ReviewStatus | None, user_id: str | None, limit: int, cursor: str | None
    ) -> Page[Review]:
        """The gravest and then the oldest first; the closed ones alone, newest first."""

    async def get(self, review_id: str) -> Review:
        """`NotFound` for an unknown one."""

    async def decide(
        self,
        review_id: str,
        status: ReviewStatus,
        outcome: ReviewOutcome | None,
        keeps_outcome: bool,
        detections: int | None,
    ) -> Review:
        """`Conflict` if `detections` is given and is not the review's."""

    async def turns(self, review_id: str, limit: int, cursor: str | None) -> Page[ReviewTurn]:
        """Those of the spell and around it, oldest first."""


class Statistics(Protocol):
    async def users(self, start: str, limit: int, cursor: str | None) -> Page[ListedUser]:
        """Those whose id has that start, in order of id."""

    async def by_day(self, first: date, last: date) -> Stats: ...

    async def save_tally(self, meter: str, day: date, tally: Tally) -> None:
        """A process's running totals for that day, in place of its earlier ones."""


class Events(Protocol):
    """The event stream. Memory has it only where there is no Redis."""

    async def last_id(self) -> str:
        """Reading after this id gives only what happens from now on."""

    async def read(self, after: str, wait_seconds: float) -> list[tuple[str, Event]]:
        """Entries after an id (`0` is the start), waiting a while if there are none."""


class Installation(Protocol):
    async def config(self) -> Choices | None: ...

    async def change_config(self, changes: JsonObject, defaults: LlmConfig, models: list[str]) -> LlmConfig:
        """In one step. Only what differs from `defaults` is saved. Gives all that is then in force."""

    async def status(self) -> MemoryStatus: ...

    async def retry_extractions(self) -> int:
        """Queue the messages that were parked unread again; how many there were."""
