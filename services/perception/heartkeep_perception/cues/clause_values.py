"""A clause beside the message that it came from, and the ways of lifting a value out of it."""

import re
from dataclasses import dataclass
from typing import Literal

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.vocabulary import CardType
from heartkeep.text.statements import QUOTED, Clause
from heartkeep.text.subjects import RELATIONS, is_single_valued
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, any_of, fold, listed
from heartkeep_perception.cues.lexicon import CALENDAR, STATES

KIN = (
    r"(?:(?:older|younger|little|big|baby|eldest|oldest|youngest|middle|other|twin|new|old|good|close|dear|late|pet) )?"
)
RELATION = any_of(frozenset(RELATIONS) | {"children"})
NEGATION = re.compile(r"n't\b|\b(?:not|never|no|nothing|none|dont|doesnt|didnt|isnt|wasnt|cant|wont|hasnt|havent)\b")

_ENDS_A_VALUE = listed("""
    but because cause since so when while which who where that though although if as now anymore any_more again too
    last next recently lately today yesterday tomorrow currently right_now these_days at_the_moment this ago btw lol
    haha by_the_way actually instead not please ok okay i i'm im is was tbh after before until
""")
_ENDS_A_NAME = listed(
    "and or with for at in on to from near during about a_few a_couple a_year a_month a_week two three"
)
_STOP = r"[!?;()\n]|[,:](?!\d)|(?<!\bdr)(?<!\bst)\.(?!\w)| [-–—] |[\U0001f300-\U0001faff☀-➿]"
_PHRASE_END = re.compile(rf"{_STOP}| {any_of(_ENDS_A_VALUE)}\b")
_NOUN_END = re.compile(rf"{_STOP}| {any_of(_ENDS_A_VALUE | _ENDS_A_NAME)}\b| \d+ (?:year|month|week|day)")
_TITLE = re.compile(r"(?:dr|mr|mrs|ms|miss|prof|doctor)\b\.? ?")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:(?:-|'(?!s\b))[^\W\d_]+)*")
_NAMES_THAT_ARE_WORDS = listed("will may hope")
_MOST_WORDS = 10
_TYPES: dict[str, CardType] = {
    "likes": "preference",
    "dislikes": "preference",
    "favourite": "preference",
    "goal": "user_goal",
    "coping": "coping_strategy",
    "event": "follow_up_intent",
}


@dataclass(frozen=True)
class Said:
    message: str
    clause: Clause
    corrects: bool = False

    @property
    def folded(self) -> str:
        return self.clause.folded

    def original(self, start: int, end: int) -> str:
        return self.message[self.clause.start + start : self.clause.start + end]

    def phrase(self, start: int) -> str:
        """The words from `start` to where the thought turns, or nothing if they run on."""
        return self._until(_PHRASE_END, start)

    def noun(self, start: int) -> str:
        """Like `phrase`, but it also ends at a preposition or "and"."""
        return self._until(_NOUN_END, start)

    def name(self, start: int, *, announced: bool = False) -> str:
        """The name at `start`. Unless it was `announced` ("is called"), only a capital or a title shows it is one."""
        if self.folded.startswith(QUOTED, start):
            return self.noun(start) if announced else ""
        title = _TITLE.match(self.folded, start)
        end, position = start, title.end() if title else start
        for place in range(3):
            word = _NAME_WORD.match(self.folded, position)
            if not word or not self._is_name(word, trusted=place == 0 and (announced or title is not None)):
                break
            end, position = word.end(), word.end() + 1
            if not self.folded.startswith(" ", end):
                break
        return self.original(start, end)

    def fact(
        self,
        subject: str,
        attribute: str,
        value: str,
        *,
        kind: Literal["fact", "follow_up"] = "fact",
        text: str | None = None,
    ) -> FactCandidate:
        quote = self.original(0, len(self.folded))
        sentence = text or quote
        return FactCandidate(
            kind=kind,
            type=_TYPES.get(attribute.split()[0], "personal_fact" if subject == SELF else "relationship_context"),
            subject=subject,
            attribute=attribute,
            value=value,
            text=sentence[0].upper() + sentence[1:],
            quote=quote,
            span=(self.clause.start, self.clause.end),
            single_valued=is_single_valued(subject, attribute),
            corrects=self.corrects,
        )

    def _until(self, stop: re.Pattern[str], start: int) -> str:
        if self.folded.startswith(QUOTED, start):
            length = len(self.folded) - start - len(self.folded[start:].lstrip(QUOTED))
            return self.original(start + 1, start + length - 1).strip()
        found = stop.search(self.folded, max(start - 1, 0))
        value = self.original(start, found.start() if found else len(self.folded)).strip()
        return value if len(value.split()) <= _MOST_WORDS else ""

    def _is_name(self, word: re.Match[str], *, trusted: bool) -> bool:
        spelt = self.original(*word.span())
        capital = spelt[0].isupper() and not spelt.isupper()
        if word[0] in _NAMES_THAT_ARE_WORDS:
            return capital or (trusted and word.end() == len(self.folded))
        if word[0] in FUNCTION_WORDS or word[0] in CALENDAR:
            return False
        if word[0] in STATES or word[0] in EVERYDAY_WORDS:
            return trusted and capital
        return trusted or capital


def has_any(value: str, entries: frozenset[str]) -> bool:
    return not entries.isdisjoint(fold(value).split())
