"""Any other question about the user's own life, known by its grammar and not by its subject."""

import re

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.text.subjects import DETAIL
from heartkeep.text.words import EVERYDAY_WORDS, SELF_JUDGEMENTS, content_words, fold, listed
from heartkeep_perception.cues.clause_values import NEGATION, has_any
from heartkeep_perception.cues.lexicon import NOT_PLACES, PASSING_THINGS
from heartkeep_perception.cues.question_forms import RHETORICAL

_MOST_WORDS = 16
_AUXILIARY = r"(?:do|does|did|am|is|are|was|were|have|has|had)(?:n'?t)?"
_QUESTION = re.compile(rf"(?:what|which|who|whose|where|when|why|how)(?:'?s)?\b|{_AUXILIARY} ")
_OWN = re.compile(r"\b(?:i|i'm|im|me|my|we|our|us|the|that|(?:mum|mom|dad|nan|gran|grandma|grandpa)s?)\b|^who")
_NAME = re.compile(r" [A-Z][a-z]")
_OURS = r"(?:i|we|my|our|(?:mum|mom|dad|nan|gran|grandma|grandpa)'?s?)\b"
_NOUN = r"(?: (?!do\b|does\b|is\b|the\b|else\b|more\b|good\b)[\w-]+){1,2}"
_WHICH_ONE = rf"(?:(?:what|which)(?: (?:kind|type|sort) of)?{_NOUN}|how (?:much|many|long|often|old|far)(?:{_NOUN})?)"
_STANDING = r"(?:have|own|live|work|go to|support|speak|play|drive|pay|earn|weigh|owe|teach|study|cost|keep|park)\b"
# Only a fact can answer these, so "you haven't told me" is a fitting reply.
_SEEKS_A_FACT = re.compile(
    "|".join(
        (
            rf"{_WHICH_ONE} (?:(?:did|was|were|is|are|have|has) {_OURS}|am i (?:\w+ing|on|in|at|with)\b)",
            rf"(?:{_WHICH_ONE}|who|where) (?:do (?:i|we)|do(?:es)? my(?: \w+){{1,2}}) {_STANDING}",
            r"(?:what|who|where|when)(?:'?s| is| are| did| was| were) (?:(?:i|we) (?:\w+ ){1,3})?(?:my|our) ",
            r"what did (?:the|that) \w+ (?:say|tell)|how did (?:(?:i|we) meet|(?:my|the) .+ go$)",
            r"what(?:'?s| is| was) the (?:name of .*\b(?:i|we|my)\b|(?:[\w-]+ )?(?:password|pin|code)\b)",
            r"what(?:'?s| is| was) (?:wrong|the matter) with my |what was (?:it|that)\b.* (?:i|we|my) ",
        )
    )
)
# These look ahead, ask for advice or cry out; none of them asks what was said.
_NOT_ABOUT_THE_RECORD = (
    (RHETORICAL - listed("problem problems issue issues wrong going move place doing next best use fault turn"))
    | SELF_JUDGEMENTS - {"broken"}
    | listed("""
        should can could would will shall might must if you your u deserve even always everything myself longer more
        really truly possibly hell earth fuck feel feeling think expect mean need become let god here so such too hate
        care happiness motivation mind question self hiding apart enough normal ok okay ready everyone anyone nobody
        know knew loved forgive forgiven understand suffer suffering proud trying
        people fault worth overreacting crazy being anymore
    """)
)
_CRIES_OUT = re.compile(
    r"\b(?:do (?:i|we) have to|^(?:is|am|are) .*(?:going to|gonna)|has to|(?:going to|gonna) (?:be \w+|get|do$|cope"
    r"|survive|make it)|have left"
    r"|(?:go|do|did|doing|went|say) wrong$|(?:i|we) (?:do|doing)$|like (?:this|that)|(?:do|did) (?:this|that)$"
    r"|(?:leave|left|want from|do to|hurt|loves?|loving|likes?|when|ignor\w+) (?:me|i needed)|my (?:\S+ )?problem$"
    r"|^(?:how|why) (?:do|am|are) (?:i|we)(?! (?:\w+ing \w|\w+ (?:with|at) ))|^why (?:don'?t|do)\b|^am i (?:an?"
    r"|having|the)|^why can'?t|^is .* an? |for me$"
    rf"|^how to|^{_AUXILIARY} (?:my|our|the) \w+$"
    r"|do (?:i|we) (?:take|choose|pick|say|tell|do(?! (?:on|for|any)\b)|start|make|want|quit|stay|leave|give|ask"
    r"|try))\b"
)
_THE_PUBLIC = re.compile(r"\b[Tt]he [A-Z]|\bthe (?:first|biggest|largest|capital)\b")
_SAY_NOTHING = (EVERYDAY_WORDS | listed("type far choice")) - listed("live work afraid scared kind")
_INTANGIBLE = (NOT_PLACES | PASSING_THINGS) - listed("house day weekend room floor bed sofa couch time week night")
_SOMEONE_UNNAMED = listed("he she him her them they it this")


def about_own_life(words: str) -> MemoryRequest | None:
    """The question, if something that the user has said could answer it."""
    folded = fold(words)
    if len(folded.split()) > _MOST_WORDS or not _QUESTION.match(folded):
        return None
    if not (_OWN.search(folded) or _NAME.search(words)) or _THE_PUBLIC.search(words):
        return None
    if has_any(folded.replace("'", " "), _NOT_ABOUT_THE_RECORD) or _CRIES_OUT.search(folded):
        return None
    return None if set(content_words(folded)) <= _SAY_NOTHING else detail(words)


def seeks_a_fact(words: str) -> bool:
    """Whether such a question can be nothing but a request to recall."""
    folded = fold(words)
    vague = has_any(
        folded.replace("what was it", ""), _INTANGIBLE | _SOMEONE_UNNAMED | RHETORICAL - {"wrong"}
    ) or NEGATION.search(folded)
    return _SEEKS_A_FACT.match(folded) is not None and not vague and not folded.endswith(" me")


def detail(words: str) -> MemoryRequest:
    subject = SELF if "i" in fold(words).split() else None
    return MemoryRequest(action="recall", about=words, subject=subject, attribute=DETAIL)
