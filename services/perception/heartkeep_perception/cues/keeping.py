"""Requests to remember, and the exact values that must come back letter for letter."""

import re
from collections.abc import Sequence

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.vocabulary import CardType
from heartkeep.text.statements import QUOTED, Clause, Span, quotations
from heartkeep.text.subjects import is_single_valued, normal_attribute, relation_of
from heartkeep.text.words import FUNCTION_WORDS, content_words, fold
from heartkeep_perception.cues.addressing import LEAD_IN, is_polite
from heartkeep_perception.cues.clause_values import NEGATION, RELATION

_WISH = re.compile(
    rf"(?P<lead>{LEAD_IN}|(?:the )?user (?:\w+ ){{1,4}}?(?:to )?)"
    r"(?P<verb>remember|rember|remeber|memori[sz]e|(?:don'?t|do not|never) (?:ever |let me )?forget"
    r"|(?:keep|bear) in mind|keep this"
    r"|note(?= that| this|:| down)|(?:make|keep|take) a note(?: of)?|(?:jot|put) (?:this |that )?down(?= ?[:,]| that)"
    r"|saved?(?= this| that| my| the|:| \ufffc)|write (?:this|that) down"
    r"|store(?= this| that| my)|(?:hold|hang) on ?to (?:this|that(?= ?$| for me))"
    r"|recuerda|no olvides|merke? dir|vergiss nicht|souviens-toi|retiens"
    r"|rappelle-toi|n'oublie pas)\b(?: (?:this|that|it|the following)(?: \w+(?=:))?"
    r"(?= ?$|[:,]| for me| please))?(?: for (?:me|later))?(?:,? please)?"
    r"[:,]? ?(?:- )?(?:that |que |dass )?|(?:请你?|帮我)*(?:记住|记下|别忘了)[:：]?"
)
_REMINISCES = re.compile(r"(?:when|how|what|who|where|why|if|the time|me$|to (?:breathe|be)|you(?:'re| are))\b")
_STATES_SOMETHING = re.compile(rf"\b(?:is|are|am|i|i'm|im|has|have|this)\b|:|{QUOTED}")
_SLOT = (
    r"(?:(?:grounding|calming|anchor|safety|comfort|coping|safe|code) (?:phrase|words?|sentence|line|statement)"
    r"|(?<=my )(?:[\w-]+ ){1,2}phrase|mantra|affirmation|motto|script|(?:safety|prep|crisis) plan|opening line)"
)
_LABEL = re.compile(rf"\b{_SLOT}\b")
_DECLARED = re.compile(
    rf"\b(?:my|the) (?:\w+ )?{_SLOT}(?: (?:for|to|with|when) [\w' ]{{1,40}}?)?"
    r"(?: is| will be| should be|:| [-–=]|(?<!for) to(?= \ufffc))(?: now| actually| this)?[:,]? "
)
_CHANGED = re.compile(rf"\b(?:change|changed|update|set) my {_SLOT} to:? ")
_OWN_SLOT = re.compile(rf"\b(?:my|new) (?:\w+ )?{_SLOT}")
_REPLACES = re.compile(
    rf"(?:now |from now on,? )?(?:it'?s|it is|(?:the|my) new one(?:'s| is)|make it|use)(?: now)?:? {QUOTED}|{QUOTED}+$"
)
_NAMED = re.compile(rf"\b(?:my|the|this) ((?:[\w-]+ ){{0,2}}?[\w-]+)(?: is|:|,)?(?: now)?:? {QUOTED}")
_TO_SAY = re.compile(r"\b(?:say|tell|saying|telling)\b")
_AUDIENCE = re.compile(rf"\b(?:for|to|with|tell|telling) (?:my|the|their|his|her) ({RELATION})\b")
_REHEARSED = re.compile(
    r"\b(?:practi[sc]ed|rehearsed|prepared|drafted|(?:plan(?:s|ned)|agreed|decided) to (?:say|tell))\b"
)
_IMPORTED = re.compile(r"(?:the )?user\b")
_UNNAMED = ("phrase", "line", "sentence", "words", "following", "quote", "one")
_LONGEST_VALUE = 1000


def wish_to_remember(text: str, parts: Sequence[Clause]) -> Span | None:
    """Where the thing to remember stands in the text. The span is empty for a bare "remember that"."""
    for place, clause in enumerate(parts):
        found = None if clause.disowned else _WISH.match(clause.folded)
        if not found or (_REMINISCES.match(clause.folded, found.end()) and ":" not in clause.folded):
            continue
        start = clause.start + found.end()
        end = _sentence_end(parts[place:])
        if "?" in text[end : end + 2] or clause.asks:
            body = fold(text[start:end])
            states = _STATES_SOMETHING.search(clause.folded, found.end()) or not body or "for me" in found[0]
            if not (is_polite(found["lead"] or "") and (states or quotations(body) or "please" in found[0])):
                continue
        if start < end:
            return start, parts[-1].end if ":" in found[0] and QUOTED not in clause.folded else end
        if later := parts[place + 1 :]:
            return later[0].start, later[-1].end
        return (parts[0].start, parts[place - 1].end) if place else (start, start)
    return None


def _sentence_end(parts: Sequence[Clause]) -> int:
    return max(clause.end for clause in parts if clause.sentence == parts[0].sentence)


def exact_values(text: str, parts: Sequence[Clause], wish: Span | None) -> list[FactCandidate]:
    """Values that are declared ("my mantra is ..."), or quoted with a wish to remember."""
    quoted = quotations(text)
    kept: list[FactCandidate] = []
    for place, clause in enumerate(parts):
        inside = [span for span in quoted if clause.start <= span[0] < clause.end]
        wished = wish is not None and wish[0] < clause.end and clause.start < wish[1]
        declared = _CHANGED.search(clause.folded) or _DECLARED.search(clause.folded)
        if declared and not (wished or clause.asserts(declared.start())):
            continue
        if (
            inside
            and place
            and not declared
            and _REPLACES.match(clause.folded)
            and _OWN_SLOT.search(parts[place - 1].folded)
        ):
            start, end = inside[0]
            kept.append(_exact(text, parts[place - 1], (start + 1, end - 1), max(end, clause.end)))
        elif inside and (declared or wished or _is_labelled(clause)):
            start, end = next((s for s in inside if declared and s[0] >= clause.start + declared.end()), inside[0])
            kept.append(_exact(text, clause, (start + 1, end - 1), max(end, clause.end)))
        elif declared:
            span = (clause.start + declared.end(), _sentence_end(parts[place:]))
            if _is_wording(text[slice(*span)]) or not declared[0].strip()[-1].isalpha():
                kept.append(_exact(text, clause, span, span[1]))
    return [fact for fact in kept if fact.value]


def _is_labelled(clause: Clause) -> bool:
    if _IMPORTED.match(clause.folded) and _REHEARSED.search(clause.folded):
        return True
    label = _LABEL.search(clause.folded)
    if not label or clause.asks or NEGATION.search(clause.folded):
        return False
    own = _OWN_SLOT.search(clause.folded)
    return bool(_IMPORTED.match(clause.folded) or (own and clause.asserts(own.start())))


def _is_wording(value: str) -> bool:
    """The phrase "My mantra is not working" comments on the mantra, and does not give it."""
    return not re.match(r"(?:not|no longer|so|too|really|very|useless|stupid|due|\w+ing)\b", fold(value))


def _exact(text: str, clause: Clause, value: Span, end: int) -> FactCandidate:
    attribute, kind = _slot(clause.folded)
    words = text[slice(*value)].strip()[:_LONGEST_VALUE]
    context = text[clause.start : end]
    plain = attribute != "phrase" and not re.search(r"\b(?:for|when|before|with)\b", clause.folded)
    return FactCandidate(
        kind="exact",
        type=kind,
        subject=SELF,
        attribute=attribute,
        value=words,
        text=f'My {attribute} is "{words}"' if plain else context,
        quote=context,
        span=(clause.start, end),
        single_valued=is_single_valued(SELF, attribute),
        exact_value=words,
    )


def _slot(folded: str) -> tuple[str, CardType]:
    label = _LABEL.search(folded)
    attribute = normal_attribute(label[0]) if label else ""
    audience = _AUDIENCE.search(folded)
    if attribute in ("script", "opening line") or (
        not label and (_REHEARSED.search(folded) or (audience and _TO_SAY.search(folded)))
    ):
        return (f"script for {relation_of(audience[1])}" if audience else attribute or "script"), "communication_script"
    if label:
        return attribute, "grounding_phrase" if attribute == "grounding phrase" else "remembered_phrase"
    named = _NAMED.search(folded)
    if named and FUNCTION_WORDS.isdisjoint(named[1].split()) and named[1].split()[-1] not in _UNNAMED:
        return normal_attribute(named[1]) or "phrase", "remembered_phrase"
    return "phrase", "remembered_phrase"


def note(text: str, wish: Span) -> list[FactCandidate]:
    """What the user asked to have remembered, kept whole because no rule found a fact in it."""
    words = text[slice(*wish)][:_LONGEST_VALUE]
    if not content_words(words):
        return []
    span = (wish[0], wish[0] + len(words))
    return [
        FactCandidate(
            kind="exact",
            type="remembered_phrase",
            subject=SELF,
            attribute="note",
            value=words,
            text=words,
            quote=words,
            span=span,
            exact_value=words,
        )
    ]
