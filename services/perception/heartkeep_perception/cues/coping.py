"""What the user says has helped them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.text.words import HARMFUL, content_words, fold, listed
from heartkeep_perception.cues.clause_values import NEGATION, Said, has_any
from heartkeep_perception.cues.lexicon import COPING_THINGS

_HELPS = re.compile(
    r"(?: (?:really|always|usually|often|actually|definitely|has|have|did|does|also|honestly|sometimes|seems? to)){0,3}"
    r" (?:help(?:s|ed)|(?<=did )help|(?<=does )help|(?<=really )help|(?<=always )help|(?<=to )help$|help(?= me| a lot)"
    r"|(?:calms?|calmed|grounds?|grounded|soothes?|soothed|relax(?:es|ed)|settles?|settled) me"
    r"|work(?:s|ed) (?:for me|wonders)|(?<=actually )worked$|(?<=really )worked$"
    r"|(?:makes?|made) me feel (?:a (?:bit|lot|little) |so much |much )?(?:better|calmer)"
    r"|clear(?:s|ed) my (?:head|mind)|g[eo]ts? me through|(?:keeps?|kept) me (?:sane|grounded|calm|steady)"
    r"|(?:takes?|took) the edge off|cheer(?:s|ed) me up|lift(?:s|ed) my (?:mood|spirits)|did the trick|sort(?:s"
    r"|ed) me (?:right )?out"
    r"|(?:snaps?|snapped|pulls?|pulled) me out of|(?:brings?|brought) me (?:back )?down(?= from)|(?:stops?"
    r"|stopped) me (?:spiral|panic)\w*"
    r"|(?:takes?|took) my mind off"
    r"|(?:was|is|been) (?:really |very |so )?(?:helpful|calming|helping))\b"
)
_OPENING = re.compile(
    r"(?:(?:(?:the )?last time|whenever|every time|back when) [^,]{1,50}, )?"
    r"(?:(?:honestly|well|yes|yeah|so|and|but|actually|also|usually|sometimes|btw|ok"
    r"|last time|yesterday|today|last night|in the end|tbh),? )*"
    r"(?:when [^,]{1,50}, )?(?:(?:i|user) (?:think|find|found|noticed|learned|guess|reported|felt)(?: that)? )?"
)
_NAMED_AFTER = re.compile(
    r"\b(?:what|(?:one|the|only) thing that) (?:\w+ )?"
    r"(?:help(?:s|ed)|calm(?:s|ed)|work(?:s|ed)|g[eo]ts? me (?:through|to sleep)"
    r"|(?:keeps|kept) me (?:going|sane))\b[\w' ]{0,30}? (?:is|was) "
    r"|\bit (?:\w+ )?help(?:s|ed)(?: me)? (?:to|when i) "
    r"|(?:^|\b(?:i|user) )(?:always )?(?:feel|felt) (?:\w+ ){0,2}(?:better|calmer) (?:after|when(?:ever)? i|once i) "
    r"|\b(?:i|user) copes? by |\bmy coping (?:strategy|mechanism|skill) is (?:to )?"
)
_THEN_BETTER = re.compile(
    r"(?:i )?(?P<what>[^,]{6,70}) and (?:felt|feel) (?:\w+ ){0,2}(?:better|calmer)(?: after(?:wards)?| for it)"
)
_TURN = re.compile(r"\b(?:but|though|however|and then),? ")
_TRIED = re.compile(
    r"(?:^|\bi )(?:tried|did|went(?: for)?|took|started|had|made|put on|(?=\w+ed |sat |ran |rang |swam |wrote ))"
    r" ?(?P<what>[^,]{3,70})$"
)
_SUGGESTED = re.compile(r" (?:that )?(?:you|we) (?:suggested|mentioned|taught me|showed me|did|tried|gave me)$")
_SOFT_DRINK = re.compile(r"drinking(?: \w+)? (?:tea|water|milk|cocoa)")
_IT = re.compile(r"it|that")
_NOT_A_METHOD = listed("""
    you your you've u that this i he she they we thanks thank would could might may will can should hope maybe
    anything something nothing everything what who which here chat conversation advice need want
""")


def what_helped(said: Said, previous: Said | None) -> Iterator[FactCandidate]:
    said = _after_the_turn(said)
    folded = said.folded[: said.clause.asserted_until]
    if NEGATION.search(folded.partition(" when ")[0]) or _is_harmful(folded.partition(" when ")[0]):
        return
    if (did := _THEN_BETTER.match(folded)) and not has_any(did["what"], listed("you your")):
        yield said.fact(SELF, "coping", said.original(*did.span("what")))
    elif named := _NAMED_AFTER.search(folded):
        method = said.phrase(named.end())
        if content_words(method) and not has_any(method, listed("you your someone")):
            yield said.fact(SELF, "coping", method)
    elif helps := _HELPS.search(folded):
        opening = _OPENING.match(folded, 0, helps.start())
        method = said.original(opening.end() if opening else 0, helps.start()).strip(" ,")
        if _is_method(method):
            yield said.fact(SELF, "coping", method)
        elif _IT.fullmatch(fold(method)) and previous and (tried := _TRIED.search(previous.folded)):
            yield from _tried_and_helped(said, previous, previous.original(*tried.span("what")))


def _after_the_turn(said: Said) -> Said:
    """In "I couldn't settle but a bath helped", the trouble is no part of the method."""
    turns = list(_TURN.finditer(said.folded, 0, said.clause.asserted_until))
    if not turns or not _HELPS.search(said.folded, cut := turns[-1].end()):
        return said
    clause = said.clause
    rest = replace(
        clause, start=clause.start + cut, folded=clause.folded[cut:], asserted_until=clause.asserted_until - cut
    )
    return replace(said, clause=rest)


def _tried_and_helped(said: Said, previous: Said, method: str) -> Iterator[FactCandidate]:
    span = (previous.clause.start, said.clause.end)
    quote = said.message[slice(*span)]
    if previous.clause.asserts(len(previous.folded) - 1) and not _is_harmful(method):
        yield said.fact(SELF, "coping", method, text=quote).model_copy(update={"quote": quote, "span": span})


def _is_harmful(words: str) -> bool:
    return has_any(_SOFT_DRINK.sub("", fold(words)).replace(",", " "), HARMFUL)


def _is_method(phrase: str) -> bool:
    parts = _SUGGESTED.sub("", fold(phrase)).split()
    if parts[:1] in (["that"], ["this"]):
        parts = parts[1:]
    if not 0 < len(parts) <= 12 or _NOT_A_METHOD.intersection(parts) or parts[0] == "it":
        return False
    if parts == ["talking"] or parts[-1] in ("to", "and", "for"):
        return False
    return any(word.endswith("ing") or word in COPING_THINGS for word in parts) or parts[0] in ("a", "an", "the")
