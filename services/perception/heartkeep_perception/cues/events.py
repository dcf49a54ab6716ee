"""Dated events that are worth asking about afterwards."""

import re
from collections.abc import Iterator

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.text.subjects import ENDED, relation_of
from heartkeep.text.words import FUNCTION_WORDS, MONTHS, NUMBERS, WEEKDAYS, any_of, listed
from heartkeep_perception.cues.clause_values import RELATION, Said, has_any
from heartkeep_perception.cues.lexicon import EVENTS, JUDGEMENTS

_WEEKDAY = any_of(frozenset(WEEKDAYS) | listed("tues weds thurs"))
_MONTH = any_of(frozenset(MONTHS) | {month[:3] for month in MONTHS} | {"sept"})
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_STRETCH = rf"(?:\d{{1,3}}|an?|a couple(?: of)?|a few|{'|'.join(NUMBERS)}) (?:hour|day|week|fortnight|month)s?"
_WAYS_TO_DATE = (
    r"(?:the )?day (?:after tomorrow|before yesterday)",
    rf"(?:{_WEEKDAY},? )?(?:{_MONTH} (?:the )?{_DAY}|(?:the )?{_DAY} (?:of )?{_MONTH})(?:,? 20\d\d)?",
    r"\d{4}-\d\d-\d\d|(?<=on )\d{1,2}/\d{1,2}(?:/\d{4})?",
    rf"(?:{_WEEKDAY} )?the \d{{1,2}}(?:st|nd|rd|th)(?: of next month)?(?! (?:time|floor|grade|day|year|round))",
    rf"in {_STRETCH}|{_STRETCH} (?:ago|from (?:now|today|tomorrow|{_WEEKDAY}))",
    rf"(?:(?:next|this|last) week (?:on )?|(?:next|this|last|this coming) )?{_WEEKDAY}(?: (?:next|last) week)?",
    r"tomm?orr?ow|tmrw?|today|tonight|yesterday|last night|this (?:morning|afternoon|evening)",
    r"(?:next|this|last) (?:weekend|week|month)|(?<=at )the weekend",
)
WHEN = re.compile(rf"(?<!every )(?<!since )(?<!each )\b(?:{'|'.join(_WAYS_TO_DATE)})\b")
_EVENT = re.compile(rf"\b{any_of(EVENTS)}s?\b(?!')")
_OWNER = re.compile(rf"\bmy (?!doctor|dentist|therapist)({RELATION})(?:'?s|(?: \w+)? (?:has|had|is \w+ing))\b")
_UNDERTAKING = re.compile(
    r"(?:(?:^|,)(?= ?(?:seeing|meeting|visiting|flying|moving|starting) )|\b(?:i|we)(?:'?m|'re| am| are|'ll be"
    r"| will be)?| is(?= getting| moving| graduating)) ?(?:finally )?(?:"
    r"(?P<travel>moving|flying|fly|travell?ing|graduating|graduate|getting married|presenting)"
    r"|(?P<start>start(?:ing)?) (?:(?:my|a|the) )?(?=new |work|school|college|uni)"
    r"|(?:(?:going to|gonna) )?(?P<meet>see|seeing|meet|meeting|visit|visiting|talk to|talking to) )"
)
_WHAT = r"((?:[a-z'-]+ ){0,2}?[a-z-]+)"
_HAS_ON = re.compile(
    rf"(?:^got|\b(?:i|we)(?:'?ve| have)(?: got)?) (?:my|our|an?|the) {_WHAT} (?:on )?$|^(?:my|our"
    rf"|the) {_WHAT} is (?:on )?$"
)
_NOT_AHEAD = re.compile(r"today|tonight|yesterday|last|ago|this (?:morning|afternoon|evening|week$|month)")
_TRAVELS = {"mov": "move", "fly": "flight", "tra": "trip", "gra": "graduation", "get": "wedding", "pre": "presentation"}
_TENSE = re.compile(
    r"\b(?:(?P<past>(?:was|were)(?! \w+ing)|had|went|did|took|failed|passed|missed|bombed|aced|gave|finished|attended)"
    r"|is|are|have|has|will|booked|scheduled|due)\b"
)
_YEARLY = ("birthday", "anniversary")
_MOVED = re.compile(r"\b(?:moved|rescheduled|postponed|pushed|changed|brought forward|is now|put back)\b")
_CANCELLED = re.compile(r"\b(?:is|was|got|been|are|they|i) (?:cancell?ed|called off)\b")
_DOUBTED = re.compile(
    r"\b(?:no|(?:don'?t|do not|didn'?t|won'?t) have|not (?:going|having)|might|may have|every|usually)\b"
)
_SOMEONE_UNNAMED = re.compile(r"(?:he|she|his|her|their)\b(?!.*\b(?:my|our|me)\b)")
_DETERMINERS = listed("a an the my our his her another this that have has got of for")
_ALSO_VERBS = listed("call move visit date review match test race game pitch trip party hearing")
_NOT_MODIFIERS = FUNCTION_WORDS | JUDGEMENTS | listed("got get huge important scary upcoming next having failed passed")
_NOT_EVENTS = FUNCTION_WORDS | JUDGEMENTS | listed("feeling cold headache time day plan idea")
_FURTHEST_DATE = 70
_COMPOUND = re.compile(r"(?:driving|blood|maths?|theory|court|first) ")
_CHINESE = re.compile("(今天|今晚|明天|后天)[^，。]{0,8}?(面试|考试|手术|婚礼|演讲|复诊|答辩)")


def events(said: Said) -> Iterator[FactCandidate]:
    folded = said.folded[: said.clause.asserted_until]
    if found := _CHINESE.search(folded):
        yield _follow_up(said, SELF, found[2], found[1], definite=False)
    dates = [found for found in WHEN.finditer(folded) if not folded.endswith("not ", 0, found.start())]
    cancelled = _CANCELLED.search(folded)
    if not (dates or cancelled) or _DOUBTED.search(folded) or _SOMEONE_UNNAMED.match(folded):
        return
    owner = _OWNER.search(folded)
    subject = (relation_of(owner[1]) if owner else None) or SELF
    named = _named_events(said, folded)
    if cancelled:
        yield from (said.fact(subject, "event", ENDED + value) for _, value in named[:1])
        return
    moved = _MOVED.search(folded) is not None
    for start, value in named or _undertakings(said, folded) or _in_the_diary(said, folded, dates[0]):
        date = dates[-1] if moved else _nearest(dates, start + len(value))
        if abs(date.start() - start) > _FURTHEST_DATE or (value.endswith(_YEARLY) and re.search(_MONTH, date[0])):
            continue
        definite = moved or owner is not None or folded.endswith(("my ", "the "), 0, start)
        past = "past " if not moved and _is_past(folded, date) else ""
        yield _follow_up(said, subject, value, past + said.original(*date.span()), definite=definite)


def _nearest(dates: list[re.Match[str]], position: int) -> re.Match[str]:
    """A date more often follows its event than leads it."""
    return next((date for date in dates if date.start() >= position), dates[-1])


def _is_past(folded: str, date: re.Match[str]) -> bool:
    """The last verb before the date decides: in "I was told it is on Friday", Friday is still to come."""
    tenses = list(_TENSE.finditer(folded, 0, date.start()))[-1:] or list(_TENSE.finditer(folded, date.end()))[:1]
    return any(verb["past"] for verb in tenses) and not date[0].startswith(("next", "in "))


def _follow_up(said: Said, subject: str, value: str, when: str, *, definite: bool) -> FactCandidate:
    """A new date for "my exam" replaces the old one; "an exam" may be one of several."""
    event = said.fact(subject, "event", value, kind="follow_up")
    return event.model_copy(update={"when": when, "single_valued": definite})


def _named_events(said: Said, folded: str) -> list[tuple[int, str]]:
    named: dict[int, str] = {}
    for found in _EVENT.finditer(folded):
        start, before = found.start(), folded[: found.start()].split(" ")[:-1]
        for _ in range(2):
            if before and before[-1] not in _NOT_MODIFIERS and _modifies(before[-1]):
                start -= len(before.pop()) + 1
        introduced = any(word in _DETERMINERS or word.endswith("'s") for word in before[-2:]) and before[-1] != "to"
        if introduced or _COMPOUND.match(folded, start) or found[0].removesuffix("s") not in _ALSO_VERBS:
            named[start] = said.original(start, found.end())
    return list(named.items())


def _modifies(word: str) -> bool:
    if word in ("doctor's", "doctors", "doctor", "dentist", "dentist's", "therapist", "psychiatrist", "gp"):
        return True
    return word.replace("-", "").isalpha() and not relation_of(word) and not WHEN.match(word) and word[-2:] != "ed"


def _in_the_diary(said: Said, folded: str, date: re.Match[str]) -> list[tuple[int, str]]:
    """Whatever someone has on a coming day is an event. What they have today may be a headache."""
    found = _HAS_ON.search(folded, 0, date.start())
    if not found or _NOT_AHEAD.search(date[0]) or has_any(found[found.lastindex or 0], _NOT_EVENTS):
        return []
    return [(found.start(found.lastindex or 0), said.original(*found.span(found.lastindex or 0)))]


def _undertakings(said: Said, folded: str) -> list[tuple[int, str]]:
    if not (found := _UNDERTAKING.search(folded)):
        return []
    if found["travel"]:
        return [(found.start(), _TRAVELS[found["travel"][:3]])]
    if found["start"]:
        return [(found.start(), WHEN.split(said.noun(found.end()).lower())[0].strip() or "new start")]
    person = re.compile(rf"(?:my|the) ({RELATION}|\w+(?:ist|ian)|surgeon|consultant|vet|midwife|physio)\b").match(
        folded, found.end()
    )
    whom = person[1] if person else said.name(found.end())
    return [(found.start(), f"{whom} visit" if person else f"meeting with {whom}")] if whom else []
