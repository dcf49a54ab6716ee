"""Direct questions about what the user has told the companion."""

import re
from collections.abc import Iterator, Sequence

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.text.statements import Clause
from heartkeep.text.subjects import normal_attribute, normal_subject, relation_of
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, content_words, fold, listed
from heartkeep_perception.cues import question_forms as forms
from heartkeep_perception.cues.clause_values import has_any
from heartkeep_perception.cues.own_life import about_own_life, detail, seeks_a_fact
from heartkeep_perception.cues.spelling import mended

_MOST_WORDS_BESIDE = 14
_ALL_BUT = 4
_AGAIN = re.compile(r"\bagain\W*$|^remind me\b|\bi forg[eo]t\b")


def question(text: str, parts: Sequence[Clause]) -> MemoryRequest | None:
    """A question that is certainly for memory."""
    if told := forms.TOLD_YOU.fullmatch(text.replace("’", "'")):
        return _recall(told["about"])
    for clause, core in _cores(text, parts):
        if request := _direct(core) or _indirect(core, asks=clause.asks) or _foreign(core):
            return request
        if clause in parts[-2:] and (request := about_own_life(core)):
            asks_again = _AGAIN.search(clause.folded) and clause.asks and not clause.folded.startswith(("why", "am"))
            if seeks_a_fact(core) or asks_again:
                return request
    return None


def possible_question(text: str, parts: Sequence[Clause]) -> MemoryRequest | None:
    """One that memory may be able to answer. At the end of a story, a question is about the story."""
    for clause, core in _cores(text, parts[-2:]):
        beside = len(text.split()) - len(clause.folded.split())
        if beside <= _MOST_WORDS_BESIDE and not forms.NARRATES.match(core) and (request := about_own_life(core)):
            return request
    return None


def _cores(text: str, parts: Sequence[Clause]) -> Iterator[tuple[Clause, str]]:
    """Each clause that could be a question, without the words around it."""
    for clause in parts:
        outer = forms.OUTER.fullmatch(mended(text[clause.start : clause.end].replace("’", "'")))
        if outer and not clause.disowned and (clause.folded[0].isalpha() or clause.folded[0] == "¿"):
            core = outer["core"]
            if (bare := forms.BARE_KEEPSAKE.fullmatch(core)) and len(text) - len(clause.folded) < _ALL_BUT:
                core = f"what is my {bare['what']}"
            yield clause, f"what is {core}" if clause.asks and forms.CLIPPED.fullmatch(core) else core


def _recall(about: str | None = None, subject: str | None = None, attribute: str | None = None) -> MemoryRequest:
    return MemoryRequest(action="recall", about=(about or "").strip() or None, subject=subject, attribute=attribute)


def _indirect(words: str, *, asks: bool) -> MemoryRequest | None:
    """The phrase "Do you remember where I live?" holds the question "where do I live?"."""
    if not (found := forms.ASKS_US.fullmatch(words)):
        return None
    rest = found["rest"]
    turned = [embedded.sub(order, rest) for embedded, order in forms.EMBEDDED if embedded.fullmatch(rest)]
    of_memory = found["memory"] is not None and (asks or "remind" in fold(words) or forms.REMINISCING.match(words))
    for wording in [rest, *turned]:
        request = _direct(wording)
        if request and (not fold(rest).startswith("my ") or _is_attribute(request)):
            return request
    if not of_memory:
        asked = next(filter(None, map(about_own_life, filter(seeks_a_fact, turned))), None)
        return asked if asks or "tell" in fold(words) else None
    if fold(rest) in ("me", "who i am", "anything about me"):
        return _recall(subject=SELF)
    if fold(rest) in ("things", "stuff"):
        return None
    return detail(rest) if forms.ASKS_A_DETAIL.match(rest) else _recall(rest)


def _is_attribute(request: MemoryRequest) -> bool:
    """The phrase "Do you remember my name?" asks for a value; "do you remember my trip?" asks for an episode."""
    pattern = r"name|birthday|age|job|favourite|phrase|script|code|number|allergy|medication|goal|address|plan|word"
    pattern += "|affirmation|motto|password"
    return re.search(rf"\b(?:{pattern})\b", request.attribute or "") is not None


def _direct(words: str) -> MemoryRequest | None:
    if forms.PORTRAIT.fullmatch(words):
        return _recall(subject=SELF)
    if forms.WHAT_TO_CALL.fullmatch(words):
        return _recall(None, SELF, "name")
    if forms.MARRIED_TO.fullmatch(words):
        return _recall("partner", "partner", "name")
    if forms.LEFT_OFF.fullmatch(words):
        return _recall()
    if forms.COMING_UP.fullmatch(words):
        return _recall(attribute="event")
    if found := forms.HAS_ANY.fullmatch(words):
        who = found["who"] or found["counted"]
        return _recall(who, normal_subject(who), "name")
    if (found := forms.HELPED.fullmatch(words)) and not re.search(
        r"\b(?:you|u|people|is|was(?! \w+$))\b", fold(found["about"])
    ):
        return _recall(found["about"], SELF, "coping")
    for attribute, pattern in forms.PERSON_QUESTIONS:
        if (found := pattern.fullmatch(words)) and (found["who"] in "iI" or content_words(found["who"])):
            return _recall(found["who"], normal_subject(found["who"]), attribute)
    return _of_a_value(words) or _of_the_past(words)


def _of_a_value(words: str) -> MemoryRequest | None:
    if found := forms.KEPT.fullmatch(words) or forms.CHOSEN.fullmatch(words):
        return _recall(words, SELF, normal_attribute(found["what"]))
    if found := forms.LIKED.fullmatch(words):
        return _recall(found["what"], SELF, normal_attribute(f"favourite {found['what']}"))
    if found := forms.TO_SAY.fullmatch(words):
        return _recall(found["about"], SELF, "script")
    if found := forms.ASKED_TO_KEEP.fullmatch(words):
        return _recall(found["about"], SELF, "note")
    if found := forms.NAMED_OWNER.fullmatch(words):
        return _recall(found["what"], normal_subject(found["who"]), normal_attribute(found["what"]))
    if found := forms.WHICH.fullmatch(words):
        return None if has_any(found["about"], forms.RHETORICAL | EVERYDAY_WORDS) else _recall(found["about"])
    return _of_an_attribute(words)


def _of_an_attribute(words: str) -> MemoryRequest | None:
    if not (found := forms.MINE.fullmatch(words)):
        return None
    theirs = forms.THEIRS.fullmatch(found["what"])
    qualified = forms.QUALIFIED.fullmatch(theirs["what"] if theirs else found["what"])
    what = qualified["what"] if qualified else ""
    if len(what.split()) > 4 or (has_any(what, forms.RHETORICAL) and not fold(what).startswith(("fav", "safe"))):
        return None
    if " " in what and what.endswith("ing") and not fold(what).startswith("fav"):
        return None
    attribute = normal_attribute(f"{what} {found['of'] or ('name' if found['called'] else '')}")
    subject = normal_subject(theirs["who"]) if theirs else SELF
    if not theirs and attribute.endswith(" name") and relation_of(attribute.removesuffix(" name")):
        subject, attribute = normal_subject(attribute.removesuffix(" name")), "name"
    return _recall(found["what"], subject, attribute) if attribute else None


def _of_the_past(words: str) -> MemoryRequest | None:
    if (found := forms.WHEN.fullmatch(words)) and not has_any(
        found["about"], forms.RHETORICAL - {"next", "move"} | {"gonna"}
    ):
        return _recall(found["about"], SELF if fold(found["whose"] or "my") == "my" else None, "date")
    if found := forms.WHO_IS.fullmatch(words):
        common = has_any(found["about"], FUNCTION_WORDS | EVERYDAY_WORDS | forms.PUBLIC)
        return None if common else _recall(found["about"], attribute="identity")
    if found := forms.EPISODE.fullmatch(words) or forms.KNOWN_ABOUT.fullmatch(words):
        about = found["about"].strip()
        opening = words.split()[0]
        restated = [embedded.sub(order, f"{opening} {about}") for embedded, order in forms.EMBEDDED[:-1]]
        asked = next(filter(None, (_direct(one) for one in restated if one != f"{opening} {about}")), None)
        if not asked and found.re is forms.EPISODE and forms.GOES_ON.match(about):
            asked = detail(f"{opening} {found['kind'] or ''} {about}".replace("  ", " "))
        return asked or _recall(about.removeprefix("about ") or found.groupdict().get("kind"))
    if (found := forms.WHAT_HAPPENED.fullmatch(words)) and not has_any(words, listed("life wrong myself deserve")):
        return _recall(next(filter(None, found.groups())))
    return None


def _foreign(words: str) -> MemoryRequest | None:
    for attribute, pattern in forms.FOREIGN_QUESTIONS:
        if found := pattern.fullmatch(words):
            named = found.groupdict()
            subject = normal_subject(named.get("who") or SELF) if attribute else None
            return _recall(named.get("about") or named.get("other") or named.get("who"), subject, attribute)
    return None
