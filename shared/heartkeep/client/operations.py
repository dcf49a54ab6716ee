"""Every call of the public API, described once for both clients."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal
from urllib.parse import quote

from heartkeep.client.calls import Call, Request, ServerEvent, StreamedCall, Subscription
from heartkeep.client.transport import operation, subscription
from heartkeep.contracts.affective import Profile
from heartkeep.contracts.api import (
    Config,
    Demo,
    Feedback,
    Forgotten,
    Readings,
    Reindexed,
    Requeued,
    Scenario,
    SessionEnded,
    Token,
    TokensEnded,
)
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.briefing import Briefing
from heartkeep.contracts.cards import Card, Hits, Page
from heartkeep.contracts.characters import Character
from heartkeep.contracts.events import Event
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, OpenedSession
from heartkeep.contracts.own_reply import CheckedReply, PreparedTurn
from heartkeep.contracts.reviews import Review, ReviewOutcome, ReviewStatus, ReviewTurn
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.stats import ListedUser, Stats
from heartkeep.contracts.status import Status
from heartkeep.contracts.transfer import ImportCounts, ImportJob
from heartkeep.contracts.turn import State, Turn
from heartkeep.contracts.users import Ablation, Exchange, Receipt, SafetyPlan, Session, UserSettings
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Goal
from heartkeep.problems import Problem


class Operations:
    """A refusal raises `Problem`, with the `status` and `detail` of the answer."""

    @operation
    def chat(
        self,
        message: str,
        *,
        user_id: str | None = None,
        request_id: str | None = None,
        at: datetime | None = None,
        private: bool = False,
        persona: str | None = None,
        character: str | None = None,
    ) -> Call[Turn]:
        """Take one turn. The same `request_id` again gives the same turn, so a retry is safe."""
        request = _chat(_said(message, user_id, request_id, at, private, persona, character))
        return StreamedCall(Turn, request)

    @subscription
    def stream(
        self,
        message: str,
        *,
        user_id: str | None = None,
        request_id: str | None = None,
        at: datetime | None = None,
        private: bool = False,
        persona: str | None = None,
        character: str | None = None,
    ) -> Subscription[str | Turn]:
        """Take one turn, yielding pieces of the reply and then the `Turn`, whose `response` is the truth."""
        request = _chat(_said(message, user_id, request_id, at, private, persona, character))
        return Subscription(_piece_of_turn, request)

    @operation
    def begin_turn(
        self,
        message: str,
        *,
        user_id: str | None = None,
        request_id: str | None = None,
        at: datetime | None = None,
        private: bool = False,
        persona: str | None = None,
        character: str | None = None,
    ) -> Call[PreparedTurn]:
        """All of a turn but its reply, with what the app's own model needs to write one."""
        body = _said(message, user_id, request_id, at, private, persona, character)
        return Call(PreparedTurn, Request("POST", "/api/turns", body=body))

    @operation
    def finish_turn(
        self, turn_id: str, text: str, *, user_id: str | None = None, guided: bool = False
    ) -> Call[CheckedReply]:
        """Check and store the app's reply. It is `guided` if its writer had the turn's `context` or `messages`."""
        body = {"user_id": user_id, "text": text, "guided": guided}
        return Call(CheckedReply, Request("PUT", _path("turns", turn_id, "reply"), body=body))

    @operation
    def perceive(self, texts: Sequence[str]) -> Call[Readings]:
        return Call(Readings, Request("POST", "/api/perceive", body={"texts": list(texts)}))

    @operation
    def feedback(self, turn_id: str, *, helpful: bool, user_id: str | None = None) -> Call[Feedback]:
        body = {"user_id": user_id, "turn_id": turn_id, "helpful": helpful}
        return Call(Feedback, Request("POST", "/api/feedback", body=body))

    @operation
    def state(self, user_id: str | None = None, *, character: str | None = None) -> Call[State]:
        return Call(State, Request("GET", "/api/state", {"user_id": user_id, "character": character}))

    @operation
    def reset(self, user_id: str | None = None) -> Call[SessionEnded]:
        return Call(SessionEnded, Request("POST", "/api/reset", body={"user_id": user_id}))

    @operation
    def ablation(self, /, user_id: str | None = None, **switches: bool) -> Call[Ablation]:
        """The user's switches, after changing any that are given."""
        if switches:
            return Call(Ablation, Request("POST", "/api/ablation", body={"user_id": user_id, **switches}))
        return Call(Ablation, Request("GET", "/api/ablation", {"user_id": user_id}))

    @operation
    def settings(self, /, user_id: str, **changes: object) -> Call[UserSettings]:
        """The user's settings, after changing any that are given."""
        return Call(UserSettings, Request("PATCH" if changes else "GET", _home(user_id), body=changes or None))

    @operation
    def erase(self, user_id: str) -> Call[Receipt]:
        return Call(Receipt, Request("DELETE", _home(user_id)))

    @operation
    def export(self, user_id: str) -> Call[JsonObject]:
        return Call(JsonObject, Request("GET", _home(user_id, "export")))

    @operation
    def import_file(self, content: bytes, *, user_id: str | None = None) -> Call[ImportCounts]:
        """Import summaries, transcripts or exports, and return once they are searchable.

        `user_id` gets the records that name no user.
        """
        return Call(ImportCounts, Request("POST", "/api/import", {"user_id": user_id}, content=content))

    @operation
    def start_import(self, content: bytes, *, user_id: str | None = None) -> Call[ImportJob]:
        """Check the file and return; `import_job` then tells how far it has got."""
        return Call(ImportJob, Request("POST", "/api/import", {"wait": False, "user_id": user_id}, content=content))

    @operation
    def import_job(self, job_id: str) -> Call[ImportJob]:
        return Call(ImportJob, Request("GET", f"/api/import/{quote(job_id, safe='')}"))

    @operation
    def open_session(
        self, user_id: str, *, at: datetime | None = None, persona: str | None = None, character: str | None = None
    ) -> Call[OpenedSession]:
        body = {"at": at, "persona": persona, "character": character}
        return Call(OpenedSession, Request("POST", _home(user_id, "sessions"), body=body))

    @operation
    def sessions(
        self, user_id: str, *, limit: int = 50, cursor: str | None = None, character: str | None = None
    ) -> Call[Page[Session]]:
        query = {"limit": limit, "cursor": cursor, "character": character}
        return Call(Page[Session], Request("GET", _home(user_id, "sessions"), query))

    @operation
    def history(
        self,
        user_id: str,
        *,
        limit: int = 50,
        cursor: str | None = None,
        session_id: str | None = None,
        character: str | None = None,
    ) -> Call[Page[Exchange]]:
        query = {"limit": limit, "cursor": cursor, "session_id": session_id, "character": character}
        return Call(Page[Exchange], Request("GET", _home(user_id, "history"), query))

    @operation
    def memories(
        self,
        user_id: str,
        *,
        kind: CardKind | None = None,
        status: CardStatus | None = None,
        limit: int = 100,
        cursor: str | None = None,
        matching: str | None = None,
        ids: Sequence[str] | None = None,
    ) -> Call[Page[Card]]:
        query = {"kind": kind, "status": status, "limit": limit, "cursor": cursor, "q": matching, "id": ids}
        return Call(Page[Card], Request("GET", _home(user_id, "memories"), query))

    @operation
    def search(
        self,
        user_id: str,
        query: str,
        *,
        limit: int = 10,
        goal: Goal | None = None,
        at: datetime | None = None,
        character: str | None = None,
    ) -> Call[Hits]:
        parameters = {"q": query, "limit": limit, "goal": goal, "at": at, "character": character}
        return Call(Hits, Request("GET", _home(user_id, "memories", "search"), parameters))

    @operation
    def add_memory(
        self, user_id: str, text: str, *, exact_value: str | None = None, character: str | None = None
    ) -> Call[Card]:
        body = {"text": text, "exact_value": exact_value}
        return Call(Card, Request("POST", _home(user_id, "memories"), {"character": character}, body))

    @operation
    def correct_memory(self, user_id: str, memory_id: str, text: str, *, exact_value: str | None = None) -> Call[Card]:
        body = {"text": text, "exact_value": exact_value}
        return Call(Card, Request("PATCH", _home(user_id, "memories", memory_id), body=body))

    @operation
    def forget_memory(self, user_id: str, memory_id: str) -> Call[Forgotten]:
        return Call(Forgotten, Request("DELETE", _home(user_id, "memories", memory_id)))

    @operation
    def briefing(self, user_id: str, *, at: datetime | None = None, character: str | None = None) -> Call[Briefing]:
        """What a chat model is told of the user before any message."""
        return Call(Briefing, Request("GET", _home(user_id, "briefing"), {"at": at, "character": character}))

    @operation
    def profile(self, user_id: str, *, character: str | None = None) -> Call[Profile]:
        return Call(Profile, Request("GET", _home(user_id, "profile"), {"character": character}))

    @operation
    def safety(self, user_id: str) -> Call[Safety]:
        """The user's level of risk now, and their crisis lines whatever it is."""
        return Call(Safety, Request("GET", _home(user_id, "safety")))

    @operation
    def safety_plan(
        self, user_id: str, plan: SafetyPlan | None = None, *, replacing: SafetyPlan | None = None
    ) -> Call[SafetyPlan]:
        """The user's safety plan, after saving `plan` if one is given. 412 if the stored one is not `replacing`."""
        path, headers = _home(user_id, "safety-plan"), {"If-Match": replacing.etag} if replacing else {}
        request = Request("PUT", path, body=dict(plan), headers=headers) if plan else Request("GET", path)
        return Call(SafetyPlan, request)

    @operation
    def preview_check_in(self, user_id: str, *, at: datetime | None = None) -> Call[CheckInDecision]:
        return Call(CheckInDecision, Request("GET", _home(user_id, "check-in"), {"at": at}))

    @operation
    def check_in(self, user_id: str, checkin_id: str) -> Call[CheckIn]:
        return Call(CheckIn, Request("GET", _home(user_id, "check-ins", checkin_id)))

    @operation
    def companion_event(self, user_id: str, event: str, *, character: str | None = None) -> Call[JsonObject]:
        body = {"event": event, "character": character}
        return Call(JsonObject, Request("POST", _home(user_id, "companion", "events"), body=body))

    @operation
    def characters(self, *, limit: int = 100, cursor: str | None = None) -> Call[Page[Character]]:
        return Call(Page[Character], Request("GET", "/api/characters", {"limit": limit, "cursor": cursor}))

    @operation
    def character(self, character_id: str) -> Call[Character]:
        return Call(Character, Request("GET", _path("characters", character_id)))

    @operation
    def save_character(
        self,
        character_id: str,
        name: str,
        *,
        persona: str = "",
        memory: Literal["shared", "own"] = "shared",
        affect: JsonObject | str | None = None,
    ) -> Call[Character]:
        """`affect` is a character file's content."""
        body = {"name": name, "persona": persona, "memory": memory, "affect": affect}
        return Call(Character, Request("PUT", _path("characters", character_id), body=body))

    @operation
    def delete_character(self, character_id: str) -> Call[Character]:
        return Call(Character, Request("DELETE", _path("characters", character_id)))

    @operation
    def token(self, user_id: str, *, ttl_seconds: int | None = None) -> Call[Token]:
        body = {} if ttl_seconds is None else {"ttl_seconds": ttl_seconds}
        return Call(Token, Request("POST", _home(user_id, "token"), body=body))

    @operation
    def end_tokens(self, user_id: str) -> Call[TokensEnded]:
        return Call(TokensEnded, Request("DELETE", _home(user_id, "token")))

    @operation
    def users(self, start: str | None = None, *, limit: int = 50, cursor: str | None = None) -> Call[Page[ListedUser]]:
        """All of them, or those whose id has that start."""
        return Call(Page[ListedUser], Request("GET", "/api/users", {"q": start, "limit": limit, "cursor": cursor}))

    @operation
    def reviews(
        self,
        status: ReviewStatus | None = None,
        *,
        user_id: str | None = None,
        limit: int = 50,
        cursor: str | None = None,
    ) -> Call[Page[Review]]:
        query = {"status": status, "user_id": user_id, "limit": limit, "cursor": cursor}
        return Call(Page[Review], Request("GET", "/api/reviews", query))

    @operation
    def review(self, review_id: str) -> Call[Review]:
        return Call(Review, Request("GET", _path("reviews", review_id)))

    @operation
    def review_turns(self, review_id: str, *, limit: int = 100, cursor: str | None = None) -> Call[Page[ReviewTurn]]:
        """The stored turns of the spell and around it. The look is logged."""
        query = {"limit": limit, "cursor": cursor}
        return Call(Page[ReviewTurn], Request("GET", _path("reviews", review_id, "turns"), query))

    @operation
    def change_review(
        self,
        review_id: str,
        status: ReviewStatus,
        *,
        outcome: ReviewOutcome | None = None,
        detections: int | None = None,
    ) -> Call[Review]:
        """Given the `detections` that the review had when it was read, it is refused if more have come since."""
        body = {"status": status, "detections": detections} | ({"outcome": outcome} if outcome else {})
        return Call(Review, Request("PATCH", _path("reviews", review_id), body=body))

    @operation
    def stats(self, first: date | None = None, last: date | None = None) -> Call[Stats]:
        """By day in UTC, both ends included. By default, the 30 days up to today."""
        return Call(Stats, Request("GET", "/api/stats", {"from": first, "to": last}))

    @operation
    def status(self) -> Call[Status]:
        return Call(Status, Request("GET", "/api/status"))

    @operation
    def config(self, /, **changes: object) -> Call[Config]:
        """The model, its optional jobs and the reasoning `effort`, after changing any that are given."""
        return Call(Config, Request("POST" if changes else "GET", "/api/config", body=changes or None))

    @operation
    def demo(self, scenario: Scenario) -> Call[Demo]:
        return Call(Demo, Request("POST", "/api/demo", body={"scenario": scenario}))

    @operation
    def reindex(self) -> Call[Reindexed]:
        return Call(Reindexed, Request("POST", "/api/reindex"))

    @operation
    def retry_extractions(self) -> Call[Requeued]:
        """Have the model read the messages that were parked."""
        return Call(Requeued, Request("POST", "/api/extractions/retry"))

    @subscription
    def events(self, *, after: str | None = None) -> Subscription[tuple[str, Event]]:
        """Each event with its id: from now, after an id, or after `0` for all that are kept."""
        return Subscription(_event_with_id, Request("GET", "/api/events", {"after": after}))


def _said(*values: object) -> dict[str, object]:
    names = ("message", "user_id", "request_id", "at", "private", "persona", "character")
    return dict(zip(names, values, strict=True))


def _chat(said: dict[str, object]) -> Request:
    return Request("POST", "/api/chat", body=said | {"stream": True})


def _path(*parts: str) -> str:
    # Dots too, or an id of `..` would be taken as a step up the path.
    return "/api/" + "/".join(quote(part, safe="").replace(".", "%2E") for part in parts)


def _home(user_id: str, *parts: str) -> str:
    return _path("users", user_id, *parts)


def _piece_of_turn(event: ServerEvent) -> str | Turn:
    if event.name == "error":
        raise Problem.from_body(event.data)
    return Turn.model_validate(event.data) if event.name == "turn" else str(event.data["text"])


def _event_with_id(event: ServerEvent) -> tuple[str, Event]:
    return str(event.id), Event.model_validate(event.data)
