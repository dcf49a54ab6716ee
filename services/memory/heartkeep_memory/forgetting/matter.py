"""What a request to forget is about: which cards, which messages, and which stretches of messages."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from heartkeep.contracts.cues import SELF
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import fold, listed, words
from heartkeep_memory.cards.facts import mentions
from heartkeep_memory.cards.facts.signs import falls_under
from heartkeep_memory.forgetting.cutting import Range, overlaps, without
from heartkeep_memory.forgetting.user_texts import HeldCard, Holdings

LOOKED_BACK = 3

_SOMEONE = listed("he she him her his hers they them their he'd she'd he'll she'll hes shes they're theyre")
_SOMETHING = listed("it its that thats we us there")


@dataclass(frozen=True)
class Matter:
    ids: frozenset[str] = frozenset()
    """Cards and messages that go whole."""
    cuts: Mapping[str, Sequence[Range]] = field(default_factory=dict)
    named_as: tuple[str, ...] = ()
    """The words by which the user named it."""
    rewording: tuple[str, str] | None = None
    """A card that stays, and the text that it is to have."""
    kept: str = ""
    """All that the reworded card will say, none of which is to be forgotten."""


class LateTurn(NamedTuple):
    id: str
    session_id: str
    at: datetime
    strategy: str
    kept: bool


class Subject:
    def __init__(self, about: str, held: Holdings) -> None:
        self._about = about
        self._held = held
        self._names = [card.value for card in held.cards.values() if _gives_a_name_to(about, card) and card.value]

    def is_in(self, text: str) -> bool:
        return falls_under(self._about, text) or any(mentions(name, text) for name in (self._about, *self._names))

    def matter(self, named: Collection[str]) -> Matter:
        """`named` are the cards and messages that the subject `is_in`."""
        facts = frozenset(held_id for held_id in named if not self._held.is_passage(held_id))
        cuts = {held_id: self._stretches(held_id, facts) for held_id in named if held_id not in facts}
        return Matter(facts, cuts, (self._about, *self._names))

    def _stretches(self, message_id: str, doomed: Collection[str]) -> list[Range]:
        """Each sentence that names the subject, and those straight after it that go on about it.

        Of one that only states a fact, the fact's own span is enough.
        """
        text, drawn = self._held.text(message_id), self._held.drawn_from[message_id]
        stated = [span for card in drawn if card.id in doomed for span in card.ranges_in(message_id)]
        others = [span for card in drawn if card.id not in doomed for span in card.ranges_in(message_id)]
        found: list[Range] = []
        named = running = tells = False
        for sentence in sentence_spans(text):
            rest = " ".join(text[start:end] for start, end in without([sentence], stated + others))
            if overlaps(sentence, stated) or self.is_in(text[slice(*sentence)]):
                named, running, tells = True, True, not overlaps(sentence, stated) or self.is_in(rest)
                found += [sentence] if tells or _goes_on(rest, tells) else []
            elif running := running and _goes_on(rest, tells) and not overlaps(sentence, others):
                found.append(sentence)
        return found if named else [(0, len(text))]


def last_said(held: Holdings, latest: Sequence[LateTurn], session_id: str) -> Matter:
    """What "that" is: what an opener has just raised, or else the latest message that said anything.

    `latest` are the last `LOOKED_BACK` turns, newest first.
    """
    if raised := _raised_by_opener(held, latest[0] if latest else None, session_id):
        return Matter(raised)
    passed: list[str] = []
    for turn in latest:
        message = held.messages[turn.id]
        if not message.text or turn.session_id != latest[0].session_id:
            break
        passed.append(turn.id)
        answered = message.used_ids if turn.strategy == "direct_answer" and not message.saved_ids else []
        if message.saved_ids or answered or not turn.kept:
            return Matter(frozenset([*passed, *answered]))
    return Matter(frozenset(passed[:1]))


def _raised_by_opener(held: Holdings, last: LateTurn | None, session_id: str) -> frozenset[str]:
    if last and last.session_id == session_id:
        return frozenset()
    latest = max((card.last_used_at for card in held.cards.values() if card.last_used_at), default=None)
    if latest is None or (last and latest <= last.at):
        return frozenset()
    return frozenset(card.id for card in held.cards.values() if card.last_used_at == latest)


def _goes_on(text: str, after_a_story: bool) -> bool:
    """By a word that points back, or a figure. In doubt it stays: what is left can be seen and deleted."""
    said = words(fold(text))
    points_back = not _SOMETHING.isdisjoint(said) or any(word[0].isdigit() for word in said)
    return not _SOMEONE.isdisjoint(said) or (after_a_story and points_back)


def _gives_a_name_to(about: str, card: HeldCard) -> bool:
    return card.attribute == "name" and card.subject != SELF and mentions(about, card.subject or "")
