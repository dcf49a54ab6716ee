"""Changes that name no subject, such as "I meant Dr Ito". Memory works out which fact is meant."""

import re
from collections.abc import Iterator

from heartkeep.contracts.cues import FactCandidate
from heartkeep.wording.subjects import ANY_ATTRIBUTE, ENDED, UNSTATED
from heartkeep.wording.words import EVERYDAY_WORDS, FUNCTION_WORDS, fold
from heartkeep_perception.cues import lexicon
from heartkeep_perception.cues.addressing import FILLER
from heartkeep_perception.cues.said import Said, has_any

_VALUE = r"[\w'.-]+(?: [\w'.-]+){0,2}?"
_MEANT = (
    re.compile(
        rf"{FILLER}(?:i meant?(?: to (?:say|type|write))?|it'?s|it is|)[,:]? ?(?P<new>{_VALUE}),? not (?P<old>{_VALUE})"
    ),
    re.compile(rf"{FILLER}not (?P<old>{_VALUE}), (?P<new>{_VALUE})"),
    re.compile(
        rf"{FILLER}(?:(?:i )?meant(?: to (?:say|type|write))?|make that|that should (?:be|say)|correction|typo)"
        rf"[,:]? (?P<new>{_VALUE})(?:,? (?:sorry|lol|actually))?"
    ),
    re.compile(rf"{FILLER}it'?s (?:actually|spel(?:t|led)) (?P<new>{_VALUE})"),
    re.compile(rf"\*(?P<new>{_VALUE})"),
)
_RENAMED = re.compile(
    r"(?:her|his|its|their) name(?:'?s| is)(?: actually)? |(?:she|he)(?:'?s| is)(?: actually)? called "
)
_SECOND_THOUGHT = re.compile(r"\b(?:actually|sorry|oops|wait|meant|typo)\b")
_PARTED = (
    (
        "name",
        re.compile(r"(?:me and )?(?P<old>\w+)(?: and i)?(?: have| just)* (?:broke up|broken up|split up|dumped me)"),
    ),
    ("name", re.compile(r"i(?:'?ve)?(?: just| finally)? (?:broke|broken|split) up with (?P<old>\w+)")),
    (
        "employer",
        re.compile(r"i(?:'?ve)?(?: just| finally)? (?:left|quit|resigned from) (?!\w+ly$)(?P<old>\w+(?: \w+)?)$"),
    ),
)
_NOT_VALUES = FUNCTION_WORDS | EVERYDAY_WORDS | lexicon.STATES | lexicon.JUDGEMENTS


def amendments(said: Said, *, has_antecedent: bool) -> Iterator[FactCandidate]:
    folded = said.folded[: said.clause.asserted_until]
    if found := next(filter(None, (pattern.fullmatch(folded) for pattern in _MEANT)), None):
        old = found.groupdict().get("old")
        if not has_any(f"{found['new']} {old or ''}", _NOT_VALUES):
            yield _amendment(said, ANY_ATTRIBUTE, said.original(*found.span("new")), old)
    elif not has_antecedent and (name := _new_name(said, folded)):
        yield _amendment(said, "name", name, None)
    for attribute, pattern in _PARTED:
        if (found := pattern.match(folded)) and not has_any(found["old"], _NOT_VALUES):
            yield _amendment(said, attribute, ENDED + said.original(*found.span("old")), found["old"])


def _new_name(said: Said, folded: str) -> str:
    renamed = _RENAMED.search(folded)
    return said.name(renamed.end(), announced=True) if renamed and _SECOND_THOUGHT.search(fold(said.message)) else ""


def _amendment(said: Said, attribute: str, value: str, replaces: str | None) -> FactCandidate:
    return said.fact(UNSTATED, attribute, value).model_copy(update={"corrects": True, "replaces": replaces})
