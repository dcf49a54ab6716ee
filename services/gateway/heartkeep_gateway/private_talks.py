"""The context of a run of private turns. It is in this process's RAM alone, since even Redis writes to disk."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from heartkeep.contracts.characters import DEFAULT_CHARACTER
from heartkeep.contracts.context import Context
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import PrivateMessage
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import Exchange

SILENCE = timedelta(minutes=30)
HELD_TURNS = 20
HELD_CHARACTERS = 2000
HELD_TALKS = 1000


@dataclass(frozen=True)
class PrivateTurn:
    exchange: Exchange
    perceived: Perceived

    @classmethod
    def of(cls, turn: Turn, message: str, at: datetime, perceived: Perceived) -> "PrivateTurn":
        exchange = Exchange(
            turn_id=turn.turn_id,
            session_id=turn.session_id,
            at=at,
            message=message[-HELD_CHARACTERS:],
            response=turn.response[:HELD_CHARACTERS],
            generator=turn.generator,
            strategy=turn.state.strategy,
            emotion=perceived.reading.emotion,
            level=turn.safety.level,
            sensitivity=perceived.sensitivity,
        )
        facts = [fact for fact in perceived.cues.facts if fact.quote in exchange.message]
        cues = perceived.cues.model_copy(update={"facts": facts})
        return cls(exchange, perceived.model_copy(update={"cues": cues, "embedding": None}))

    def as_message(self) -> PrivateMessage:
        said = self.exchange
        return PrivateMessage(turn_id=said.turn_id, text=said.message, at=said.at, perceived=self.perceived)


@dataclass(frozen=True)
class _Talk:
    turns: list[PrivateTurn]
    character: str
    standing: tuple[object, ...] | None
    expiry: asyncio.TimerHandle


class PrivateTalks:
    def __init__(self, silence: timedelta = SILENCE, most: int = HELD_TALKS) -> None:
        self._silence, self._most = silence, most
        self._talks: dict[str, _Talk] = {}

    def before(
        self, user_id: str, character: str | None, message: str, at: datetime, context: Context | None
    ) -> list[PrivateTurn]:
        """Oldest first. A message that is sent again does not follow itself. `context` is None if memory is down."""
        if (talk := self._talks.get(user_id)) is None:
            return []
        last = talk.turns[-1].exchange
        has_moved_on = context and talk.standing and talk.standing != _standing(context)
        if has_moved_on or talk.character != (character or DEFAULT_CHARACTER) or abs(at - last.at) > self._silence:
            self.end(user_id)
            return []
        return talk.turns[:-1] if last.message == message[-HELD_CHARACTERS:] else talk.turns

    def keep(self, user_id: str, character: str | None, turns: list[PrivateTurn], context: Context | None) -> None:
        held = self._talks.get(user_id)
        standing = _standing(context) if context else held.standing if held else None
        self.end(user_id)
        expiry = asyncio.get_running_loop().call_later(self._silence.total_seconds(), self.end, user_id)
        self._talks[user_id] = _Talk(turns[-HELD_TURNS:], character or DEFAULT_CHARACTER, standing, expiry)
        if len(self._talks) > self._most:
            self.end(next(iter(self._talks)))

    def add_reply(self, user_id: str, turn_id: str, text: str) -> None:
        """One that an app wrote."""
        turns = talk.turns if (talk := self._talks.get(user_id)) else []
        for place, turn in enumerate(turns):
            if turn.exchange.turn_id == turn_id:
                answered = turn.exchange.model_copy(update={"response": text[:HELD_CHARACTERS]})
                turns[place] = replace(turn, exchange=answered)

    def end(self, user_id: str) -> None:
        if talk := self._talks.pop(user_id, None):
            talk.expiry.cancel()


def _standing(context: Context) -> tuple[object, ...]:
    """No private turn changes this, so a change shows that another replica has seen the talk end."""
    return context.learning.turns, context.learning.sessions, context.turns_since_forgetting, context.erased_at
