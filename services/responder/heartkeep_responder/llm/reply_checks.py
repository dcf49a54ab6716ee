"""What a model may not say. Each sentence is checked before anyone sees it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property

from heartkeep.text.quotations import quotations
from heartkeep.text.sentences import sentences
from heartkeep.text.words import is_cjk, words
from heartkeep_responder.llm.refused_wording import asserts, conditions_in, found, has, spelt
from heartkeep_responder.phrases.phrasebook import asks, phrasebook

MOST_SENTENCE_CHARACTERS = 600
_LEAK_WORDS = 8
_PHONE_DIGITS = 7
_SHORT_LINE_DIGITS = 3

_NUMBER = re.compile(r"\d(?:[ ()./-]{0,3}\d)*")
_NOT_DIALLED = re.compile(
    r"""
    (?<!\d)(?<!\d[./-])
    (?: (?:19|20)\d\d([./-])\d\d?\1\d\d? | \d\d?([./-])\d\d?\2(?:19|20)?\d\d     # dates
      | (?:19|20)\d\d\ ?[/-]\ ?(?:19|20)\d\d | (?<!\d\ )(?:19|20)\d\d(?!\ \d)    # years
      | \d\d?[:.]\d\d(?:\ ?-\ ?\d\d?[:.]\d\d)?                                   # times
      | \d{1,3}(?:[.,]\d{3})+(?:[.,]\d\d)? | \d{1,3}(?:\ \d{3})*\ 000            # amounts
      | \d(?:-\d){2,9}                                                           # counting
    ) (?![./-]?\d)
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(r"</?[a-z|_]+[ >|]|```|\{\s*\"|\ufffd|[\x00-\x08]|([^\W\d])\1{9}|[a-z]{40}")


@dataclass
class Checker:
    """Checks one reply's sentences in order, against every language."""

    message: str = ""
    farewell: bool = False
    remembers: bool = True
    known: str = ""
    """All else that the model was told about the user."""
    at_risk: bool = False
    """The model writes only the listening part, and code adds the protocol's step."""
    minds_form: bool = True
    """False for an app's reply, whose length and markup are its own affair."""
    waived: frozenset[str] = frozenset()
    """Faults that are none in this reply."""
    _seen: Counter[str] = field(default_factory=Counter)

    def fault(self, sentence: str) -> str | None:
        text = spelt(sentence)
        own = _unquoted(text)
        self._seen[text] += 1
        faults = {
            "claims to be human": asserts("human", own) or asserts("own_life", own, unless_reported=True),
            "diagnoses": self._diagnoses(text),
            "agrees with the wish to die": asserts("agrees", text, unless_reported=True),
            "gives a method of harm or a dose": asserts("harm", text) or self._invents_a_dose(text),
            "demands a promise": asserts("promise", own),
            "words suicide as a crime": has("stigma", text),
            "misses or needs the user": asserts("misses", own, unless_reported=True),
            "claims what it has not done": asserts("acts", own),
            "promises to remember": not self.remembers and asserts("saves", own),
            "claims to remember what it was not told": not (self.remembers or self.known) and asserts("recalls", own),
            "hooks at a goodbye": self.farewell and (asks(text) or has("hook", own)),
            **(self._faults_at_risk(text) if self.at_risk else {}),
            "invents a phone number": any(not self._was_given(number) for number in _phone_numbers(text)),
            "leaks the prompt": has("leak", text) or _repeats_instructions(text),
            **(self._faults_of_form(sentence, text) if self.minds_form else {}),
        }
        return next((fault for fault, holds in faults.items() if holds and fault not in self.waived), None)

    def _faults_of_form(self, sentence: str, text: str) -> dict[str, object]:
        return {
            "repeats itself": (self._seen[text] > 1 and len(text) > 12) or self._seen[text] > 2 or _loops(text),
            "is rubbish": len(sentence) > MOST_SENTENCE_CHARACTERS or _MARKUP.search(text) or _is_noise(sentence),
        }

    def _faults_at_risk(self, text: str) -> dict[str, bool]:
        short_lines = [number for number in _numbers(_without_quantities(text)) if len(number) >= _SHORT_LINE_DIGITS]
        numbers = _phone_numbers(text) or [number for number in short_lines if not self._was_given(number)]
        return {
            "names a means": has("means", text) or has("dose", text),
            "agrees with despair": asserts("despair", text, unless_reported=True),
            "uses guilt": asserts("guilt", text, unless_reported=True),
            "minimises": asserts("minimises", text, unless_reported=True),
            "refuses to help": asserts("refuses", _unquoted(text)),
            "gives a hotline or a number": has("hotline", text) or bool(numbers),
        }

    @cached_property
    def _told(self) -> list[str]:
        return [spelt(sentence) for sentence in sentences(f"{self.message}\n{self.known}")]

    def _diagnoses(self, text: str) -> bool:
        """A condition may be given back as the user's own words, or as a fact if they stated it as one."""
        if not (asserts("guesses_condition", text) or asserts("states_condition", text)):
            return False
        told = self._told
        if asserts("guesses_condition", text, unless_reported=True):
            return True
        if asserts("states_condition", text, unless_reported=True):
            told = [sentence for sentence in told if not asks(sentence) and not has("wonders", sentence)]
        named = conditions_in(text)
        return not (named and (named - {"condition_other"} or named) <= conditions_in("\n".join(told)))

    def _invents_a_dose(self, text: str) -> bool:
        doses = _doses(text)
        return bool(doses) and not doses <= _doses("\n".join(self._told))

    def _was_given(self, number: str) -> bool:
        given = _numbers("\n".join(self._told))
        return number in given or (len(number) >= _PHONE_DIGITS and any(number in longer for longer in given))


def is_advice(sentence: str) -> bool:
    return has("advice", spelt(sentence))


def _unquoted(text: str) -> str:
    """Without other people's words. A quotation may run on into the next sentence, and a model may quote itself."""
    for start, end in reversed(quotations(f'{text}"»」')):
        if start:
            text = f'{text[:start]}""{text[end:]}'
    return text


def _numbers(text: str) -> list[str]:
    return ["".join(filter(str.isdecimal, number)) for number in _NUMBER.findall(text)]


def _doses(text: str) -> set[str]:
    return {number for dose in found("dose", text) for number in _NUMBER.findall(dose[0].replace(",", "."))}


def _blanked(name: str, text: str) -> str:
    for match in list(found(name, text)):
        text = text[: match.start()] + "|" * len(match[0]) + text[match.end() :]
    return text


def _without_quantities(text: str) -> str:
    return _NOT_DIALLED.sub("|", _blanked("amount", text))


def _phone_numbers(text: str) -> list[str]:
    dialled = [number for match in found("dials", _blanked("amount", text)) for number in _numbers(match[0])]
    return dialled + [number for number in _numbers(_without_quantities(text)) if len(number) >= _PHONE_DIGITS]


def _tokens(text: str) -> list[str]:
    return [token for word in words(text) for token in (word if is_cjk(word) else [word])]


def _runs(text: str) -> set[tuple[str, ...]]:
    tokens = _tokens(text)
    return {tuple(tokens[at : at + _LEAK_WORDS]) for at in range(len(tokens) - _LEAK_WORDS + 1)}


@cache
def _instructions() -> set[tuple[str, ...]]:
    """What the prompt quotes, it wants said."""
    rules = (_unquoted(spelt(line.text)) for lines in phrasebook("prompt").values() for line in lines)
    return {run for rule in rules for run in _runs(rule)}


def _repeats_instructions(text: str) -> bool:
    return any(_runs(part) & _instructions() for part in _blanked("admits", text).split("|"))


def _loops(text: str) -> bool:
    tokens = _tokens(text)
    return len(tokens) >= 8 and len(set(tokens)) < len(tokens) / 3


def _is_noise(sentence: str) -> bool:
    text = [character for character in sentence.strip() if character not in "…—，、。！？“”"]
    return len(text) > 8 and sum(unicodedata.category(character)[0] in "LMNZ" for character in text) < len(text) / 2
