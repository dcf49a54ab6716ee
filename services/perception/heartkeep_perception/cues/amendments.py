"""Changes that name no subject, such as "I meant Dr Ito". Memory works out which fact is meant."""

import re
from collections.abc import Iterator

from heartkeep.contracts.cues import FactCandidate
from heartkeep.text.statements import QUOTED
from heartkeep.text.subjects import ANY_ATTRIBUTE, ENDED, RESPELLING, UNSTATED, relation_of
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, content_words, fold, listed
from heartkeep_perception.cues import lexicon
from heartkeep_perception.cues.addressing import FILLER
from heartkeep_perception.cues.clause_values import Said, has_any
from heartkeep_perception.cues.events import WHEN

_VALUE = r"[\w'.:£$€-]+(?: [\w'.-]+){0,3}?"
_SLIP = r"(?:sorry|oops|whoops|wait|actually|typo|my bad|my mistake|autocorrect|got that wrong|meant)"
_MEANT = (
    re.compile(
        rf"{FILLER}(?:i meant?(?: to (?:say|type|write))?|(?:it|she|he)(?:'?s| is| was)(?: actually)?"
        rf"|)[,:]? ?(?P<new>{_VALUE}),? not (?P<old>{_VALUE})"
    ),
    re.compile(rf"{FILLER}not (?P<old>{_VALUE}), (?P<new>{_VALUE})"),
    re.compile(
        rf"{FILLER}(?:(?:i )?meant(?: to (?:say|type|write))?|i mean|make that|(?:that |it )?should(?: be| say"
        rf"|(?: have|'ve| of) (?:said|been))"
        r"|correction|typo)"
        rf"[,:]? (?P<new>{_VALUE})(?:,? (?:sorry|lol|actually))?"
    ),
    re.compile(rf"{FILLER}it'?s (?:(?:actually )?spel(?:t|led)|actually) (?P<new>{_VALUE})"),
    re.compile(rf"{FILLER}\*(?P<new>{_VALUE})"),
    re.compile(rf"(?P<new>{_VALUE})(?:\*|,? i meant?)"),
)
# These correct only in a message that owns up to a slip.
_BARE = (
    re.compile(
        rf"{FILLER}(?:(?:it|she|he)(?:'?s| is| was)|its|thats|that's)(?: actually)? (?P<new>{_VALUE})(?:,? {_SLIP})?"
    ),
    re.compile(rf"{FILLER}{_SLIP}[,:]? {FILLER}(?P<new>{_VALUE})"),
    re.compile(rf"(?P<new>{_VALUE}),? {_SLIP}"),
)
_LEADS_IN = re.compile(r"^(?:on|at|in) ")
_LONGEST_BARE = 80
_REWORDED = re.compile(
    rf"{FILLER}(?:(?:let'?s |please |can you )?(?:make (?:it|that)|change (?:it|that) to|use)|i meant?|it should be):? "
    rf"(?P<new>{QUOTED}{{3,}})(?: instead| please)?"
)
_MOVED = re.compile(
    rf"{FILLER}(?:(?:it|that)(?:'?s| has| was| got| is)?(?: been| now)*|they(?:'?ve| have)?) "
    r"(?:moved|rescheduled|postponed|pushed|changed|brought)(?: it)?(?: back| forward)? (?:to|until|till|for) "
)
_RENAMED = re.compile(
    r"(?:her|his|its|their) name(?:'?s| is)(?: actually)? |(?:she|he)(?:'?s| is)(?: actually)? called "
)
_SECOND_THOUGHT = re.compile(rf"\b{_SLIP}\b")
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
_IN_DATES = listed("the of next this last today tonight tomorrow yesterday two")
_NOT_VALUES = (FUNCTION_WORDS | EVERYDAY_WORDS | lexicon.STATES | lexicon.JUDGEMENTS) - _IN_DATES


def amendments(said: Said, *, has_antecedent: bool) -> Iterator[FactCandidate]:
    folded = said.folded[: said.clause.asserted_until]
    if corrected := _correction(said, folded):
        yield corrected
    elif reworded := _REWORDED.fullmatch(folded):
        yield _amendment(said, ANY_ATTRIBUTE, said.original(reworded.start("new") + 1, reworded.end("new") - 1), None)
    elif (moved := _MOVED.match(folded)) and (day := WHEN.search(folded, moved.end())):
        yield _amendment(said, "event", said.original(*day.span()), None)
    elif not has_antecedent and (name := _new_name(said, folded)):
        yield _amendment(said, "name", name, None)
    for attribute, pattern in _PARTED:
        if (found := pattern.match(folded)) and not has_any(found["old"], _NOT_VALUES):
            yield _amendment(said, attribute, ENDED + said.original(*found.span("old")), found["old"])


def _correction(said: Said, folded: str) -> FactCandidate | None:
    slipped = _SECOND_THOUGHT.search(fold(said.message[:_LONGEST_BARE]))
    owns_up = len(said.message) <= _LONGEST_BARE and (slipped or re.match(r"no\b", fold(said.message)))
    for found in filter(None, (pattern.fullmatch(folded) for pattern in _MEANT + _BARE * bool(owns_up))):
        new = said.original(*found.span("new"))
        if found.re in _MEANT or _is_figure_or_date(new):  # "Actually he's in Rome" corrects no name.
            new = _LEADS_IN.sub("", new)
        old = _LEADS_IN.sub("", found.groupdict().get("old") or "")
        if content_words(new) and not has_any(f"{new} {old}", _NOT_VALUES):
            is_value = (
                found.re in _MEANT
                or _is_figure_or_date(new)
                or (slipped and found.re is not _BARE[-1] and _is_name(new))
            )
            return _amendment(said, ANY_ATTRIBUTE if is_value else RESPELLING, new, old or None)
    return None


def _is_name(words: str) -> bool:
    return words.istitle() and not relation_of(words) and not re.fullmatch(FILLER, f"{fold(words)} ")


def _is_figure_or_date(words: str) -> bool:
    return any(map(str.isdigit, words)) or has_any(words, lexicon.CALENDAR)


def _new_name(said: Said, folded: str) -> str:
    renamed = _RENAMED.search(folded)
    return said.name(renamed.end(), announced=True) if renamed and _SECOND_THOUGHT.search(fold(said.message)) else ""


def _amendment(said: Said, attribute: str, value: str, replaces: str | None) -> FactCandidate:
    return said.fact(UNSTATED, attribute, value).model_copy(update={"corrects": True, "replaces": replaces})
