"""Any other question about the user's own life, known by its grammar and not by its subject."""

import re

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.wording.subjects import DETAIL
from heartkeep.wording.words import EVERYDAY_WORDS, SELF_JUDGEMENTS, content_words, fold, listed
from heartkeep_perception.cues.question_forms import RHETORICAL
from heartkeep_perception.cues.said import KIN, NEGATION, RELATION, has_any

_MOST_WORDS = 14
_WHICH = r"(?:what|wat|which)(?: (?:kind|type|sort) of)?"
_MEASURE = r"how (?:much|many|long|often|old|far|tall)"
_NOUN = r"(?: (?!do\b|does\b|is\b|the\b|else\b|more\b|good\b)[\w-]+){1,2}"
_OURS = r"(?:i|we|my|our|(?:mum|mom|dad|nan|gran|grandma|grandpa)'?s)\b"
_PERSON = rf"my {KIN}{RELATION}s?\b"
# In the present tense most verbs ask for advice ("which job do I take?"). These ask how things stand.
_STANDING = (
    r"(?:have|own|live|work|go to|support|speak|play|drive|like|pay|earn|weigh|owe|teach|wear|study|belong|collect"
    r"|attend|cost|start|finish|coach|volunteer|keep|park|train)\b"
)
_SHAPES = (
    rf"(?:{_WHICH}|{_MEASURE})(?:{_NOUN})? (?:did|was|were) {_OURS}",
    rf"(?:who|where|when) (?:did|was|were) {_OURS}",
    rf"(?:{_WHICH}{_NOUN}|{_MEASURE}(?:{_NOUN})?) (?:is|are|have|has) {_OURS}",
    rf"(?:{_WHICH}{_NOUN}|{_MEASURE}(?:{_NOUN})?) am i (?:\w+ing|on|in|at|with)\b",
    rf"(?:(?:{_WHICH}|{_MEASURE})(?:{_NOUN})?|who|where) (?:do (?:i|we)|do(?:es)? my(?: \w+){{1,2}}) {_STANDING}",
    r"what am i (?:most )?(?:afraid|scared|terrified) of$|what was it (?:that )?(?:i|we|my) ",
    rf"what(?:'?s| is| was) the name of (?:the|that) .* {_OURS}",
    rf"{_WHICH} (?:have|has) (?:i|we|{_PERSON}) been \w+ing",
    rf"(?:what|who|where|when)(?:'?s| is| are| has) {_PERSON}(?!'s problem)",
    r"(?:when|where)(?:'?s| is) (?:mum|mom|dad|nan|gran|grandma|grandpa)'?s \w",
    r"where(?:'?s| is| are) (?:my|our) |who(?:'?s| is| are) (?:my|our) [\w-]+$",
    r"(?:what|who|where) (?:am i|are we) (?:\w+ly )?(?:read|watch|writ|knit|mak|cook|meet|see|visit|stay|dat)ing\b",
    r"where (?:am i|are we) going (?:on|for|in) ",
    r"how did (?:my|our|i (?:\w+ ){1,2}my|(?:i|we) meet|the (?:\w+ ){1,2}go)\b",
    r"how was my (?:\w+ )?(?:trip|holiday|day|date|exam|interview|party|weekend)",
    rf"why (?:was|were) {_PERSON} (?:\w+ed|in|at|off)\b",
    r"why did (?:i|we) (?:go to|move to|switch|see the|miss the|cancel|call|ring)\b",
    rf"what(?:'?s| is| was) (?:wrong|the matter|up|going on) with (?:{_PERSON}|my (?:car|knee|back|leg|arm|foot))",
    rf"what happened (?:(?:when|after|between|to) {_OURS}|between me)",
    r"(?:what|who|where|when|how much) (?:was|were) (?:the|that) (?:(?:[\w-]+ ?){1,2}$|.* (?:i|we|my)\b)",
    r"where(?:'?s| is| are) the (?:spare |other )?(?:keys?|passports?|tickets?|charger|documents|will)$",
    r"what(?:'?s| is) the (?:[\w-]+ )?(?:password|passcode|pin|code|combination)$",
    r"who(?:'?s| is| was) (?:getting married|having a baby|pregnant|moving|coming to (?:stay|visit))",
    r"when (?:am i|are we) (?:having|seeing|meeting|flying|moving|starting|leaving|visiting|due)\b",
    r"what did (?:the|that) (?:doctor|doc|gp|vet|nurse|dentist|mechanic|lawyer|bank|school|teacher|scan|test)",
    r"who (?:\w+ed|gave|took|sent|bought|came|went|lent|made)\b.* (?:me|my)\b",
)
_SHAPE = re.compile("|".join(_SHAPES))
_NAMED_SAID = re.compile(r"(?i:what did|what happened to|how did) [A-Z]\w+(?: say| tell me| want| react| and I|$)")
_THE_PUBLIC = re.compile(r"\b[Tt]he [A-Z]|\bthe (?:first|biggest|largest|capital)\b")
# These look ahead, ask for advice or cry out; none of them asks what was said.
_NOT_ABOUT_THE_RECORD = (RHETORICAL - listed("problem problems issue issues wrong going move place doing")) | listed("""
    should can could would will shall might must if you your u gonna deserve ever even always everything anything
    myself longer more really truly possibly hell earth fuck feel think expect mean need become end let born god
    this here so such hate love care happiness motivation mind head question self hiding apart friends
""")
_CRIES_OUT = re.compile(
    r"\b(?:have to|has to|going to(?! be$| cost)|(?:go|do|did|doing|went|say) wrong|(?:i|we) (?:do|doing)$"
    r"|do (?:i|we) start|have left|(?:did|was|were) .*\bit\b(?<!what was it)"
    r"|(?:leave|left|want from|do to|hurt|stop loving|when) (?:me|i needed)|my (?:\w+ )?problem$)\b"
)
_SAY_NOTHING = (EVERYDAY_WORDS | listed("wat type far choice")) - listed("live work afraid scared")


def about_own_life(words: str) -> MemoryRequest | None:
    folded = fold(words)
    if len(folded.split()) > _MOST_WORDS or not (_SHAPE.match(folded) or _NAMED_SAID.match(words)):
        return None
    if has_any(folded, _NOT_ABOUT_THE_RECORD | SELF_JUDGEMENTS) or NEGATION.search(folded):
        return None
    if _CRIES_OUT.search(folded) or _THE_PUBLIC.search(words):
        return None
    if set(content_words(folded)) <= _SAY_NOTHING:
        return None
    return MemoryRequest(
        action="recall", about=words, subject=SELF if "i" in folded.split() else None, attribute=DETAIL
    )
