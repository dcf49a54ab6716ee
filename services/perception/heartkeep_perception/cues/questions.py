"""Direct questions about what the user has told the companion."""

import re
from collections.abc import Sequence

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.wording.statements import Clause
from heartkeep.wording.subjects import normal_attribute, normal_subject, relation_of
from heartkeep.wording.words import EVERYDAY_WORDS, FUNCTION_WORDS, content_words, fold, listed
from heartkeep_perception.cues.addressing import FILLER, LEAD_IN, TRAILER
from heartkeep_perception.cues.said import KIN, RELATION, has_any


def _pattern(wording: str) -> re.Pattern[str]:
    return re.compile(wording, re.IGNORECASE)


_BE = r"(?:'?s| is| was| are| were)"
_WHAT = r"(?:what|wat|wht|which)"
_WHO = rf"(?P<who>i|my {KIN}{RELATION}s?(?: (?-i:[A-Z])\w+)?|(?-i:[A-Z])\w+)"
_DOES = rf"(?:do|does|did|am|is) {_WHO}(?: currently| still| now)?"
_OF_A_PERSON = (
    ("home", rf"(?:where|{_WHAT} (?:city|town|country)) {_DOES} (?:live|living|move|based)(?: in| to)?"),
    ("employer", rf"(?:where|who|{_WHAT} company) {_DOES} work(?:ing)?(?: for| at)?"),
    ("job", rf"what {_DOES} (?:do (?:for (?:a living|work|a job)|as a job)|work as)"),
    ("job", rf"what (?:job|kind of work) {_DOES} \w+"),
    ("job", rf"what does {_WHO} do"),
    ("origin", rf"where {_DOES} (?:from|come from|grow up)(?: originally)?"),
    ("origin", rf"where was {_WHO} born"),
    ("age", rf"how old {_DOES}"),
    ("studies", rf"{_WHAT}(?: subject)? {_DOES} (?:study|studying|majoring in)"),
    ("school", rf"(?:where|{_WHAT} (?:school|university|college)) {_DOES} (?:study|studying|go to|attend)(?: at)?"),
    ("allergy", rf"what(?: foods?)? {_DOES} allergic to"),
    ("allergy", rf"{_WHAT} allergies {_DOES} have"),
    ("allergy", rf"{_DOES} have any allergies"),
    ("medication", rf"{_WHAT} (?:medications?|meds|medicine|pills|antidepressant|dose) {_DOES} (?:take|taking|on)"),
    ("likes", rf"what {_DOES} (?:like|love|enjoy)(?: doing| to do)?(?: for fun)?"),
    ("dislikes", rf"what {_DOES} (?:hate|dislike)"),
    ("diagnosis", rf"what was {_WHO} diagnosed with"),
    ("goal", rf"what {_DOES} (?:training|saving|working) (?:for|towards?)"),
    ("name", rf"what(?:{_BE}| am) {_WHO} (?:called|named)"),
    ("name", rf"what did i (?:name|call) (?=my){_WHO}"),
    ("name", rf"who{_BE} (?=my){_WHO}"),
    ("name", rf"what{_BE} the names? of {_WHO}"),
)
_PERSON_QUESTIONS = [(attribute, _pattern(wording)) for attribute, wording in _OF_A_PERSON]
_ASKS_US = _pattern(
    rf"{LEAD_IN}(?:(?P<memory>(?:(?:do|did|don'?t) )?(?:(?:you|u|ya) )?(?:still |happen to |even )?"
    r"(?:remember|rember|remeber|recall)|remind me(?: of| about)?(?! to))"
    r"|(?:do )?(?:you|u) (?:still )?know|tell me|give me|repeat|read me|say|i (?:forgot|forget|can'?t remember))"
    r"(?: again| back)?,? (?P<rest>.+)"
)
_EMBEDDED = (
    (
        _pattern(r"(what|who|where|when|how old) ((?:my|the) .+?|\w+) (is|was|are|were|am)( \w+(?: to)?)?"),
        r"\1 \3 \2\4",
    ),
    (_pattern(r"(what(?: \w+)?|where|how old) i'?m\b(.*)"), r"\1 am I\2"),
    (_pattern(r"(where|what) (my .+?|\w+) (live|work|like)s"), r"\1 does \2 \3"),
    (_pattern(r"((?:what|which)(?: \w+)?|where|who) i (.+)"), r"\1 do I \2"),
    (_pattern(r"((?:my|the name of) .+)"), r"what is \1"),
)
_OUTER = _pattern(rf"[¿¡]?{FILLER}(?P<core>.+?)(?:,? (?:exactly|anyway|these days|lol))?{TRAILER}\W*")
_MINE = _pattern(rf"{_WHAT}{_BE} (?:the (?P<of>name|colou?r|date) of )?my (?P<what>.+?)(?P<called> called| named)?")
_THEIRS = _pattern(rf"(?P<who>{KIN}{RELATION}(?: (?-i:[A-Z])\w+)?)(?:'s|s'|s|') (?P<what>.+)")
_NAMED_OWNER = _pattern(rf"{_WHAT}{_BE} (?P<who>(?-i:[A-Z])\w+)'s (?P<what>name|job|birthday|age|favou?rite \w+)")
_QUALIFIED = _pattern(r"(?P<what>.+?)(?: (?:for|to|with|when|that|i|we|you|from) .*)?")
_KEPT = _pattern(
    rf"{_WHAT}{_BE} (?:the|that) (?:\w+ )?(?P<what>grounding phrase|mantra|script|phrase|line|sentence|words)"
    r"(?: (?:that )?(?:i|we|for)\b.*)?"
)
_ASKED_TO_KEEP = _pattern(
    r"what (?:did|do|have) i (?:ask|tell|want|told)(?:ed)? you to (?:remember|save|keep)(?P<about>.*)"
)
_WHEN = _pattern(
    rf"(?:when|{_WHAT} (?:day|date|time))(?:{_BE} (?:my|our|the(?= \w+$))| (?:do|did) i have(?: my| the)?) (?P<about>.+)"
)
_WHO_IS = _pattern(rf"who{_BE} (?P<about>(?:(?:dr|mr|mrs|ms)\.? )?[^\W\d]+)")
_HELPED = _pattern(
    r"what(?: was it that| has|'s| did i (?:say|tell you)| do i said)?(?: usually| normally)? "
    r"(?:help(?:ed|s(?= me))|worked|calm(?:ed|s) me)\b(?P<about>.*)"
)
_PORTRAIT = _pattern(
    r"(?:what(?: else| all)?|how much) (?:(?:do|can) )?(?:you|u) (?:know|remember)(?: (?:about|of) (?:me|myself))?(?: so far)?"
    r"|what have i told you(?: about (?:me|myself))?(?: so far)?"
)
_WE_SAID = r"(?:say|said|tell (?:you|u)|told (?:you|u)|mention(?:ed)?|talk(?:ed|ing)?|discuss(?:ed)?|share(?:d)?)"
_EPISODE = _pattern(
    rf"(?:(?:what|who|where|when|why|how|which)(?: \w+)? )?(?:did|have|do(?= \w+ (?:said|told|talked))|were|was) (?:i|we)(?: ever| already)? {_WE_SAID}"
    r"(?! (?:wrong|something wrong|too much|to (?:him|her|them|deserve|make))\b)(?P<about>.*)"
)
_KNOWN_ABOUT = _pattern(r"what do (?:you|u) (?:remember about|know about(?= my | (?-i:[A-Z])\w+$))(?P<about>.+)")
_WHICH = _pattern(
    r"(?:what|which) (?:kind of |type of )?(?P<about>\w+) do i (?P<verb>drive|own|play|speak|support|have)"
)
_RHETORICAL = listed("""
    purpose problem point worth value deal fault life future place option options choice choices next best step move
    problems issue issues meaning reason excuse chance chances rights responsibility alternative destiny calling supposed
    going doing thinking turn wrong use way should role solution
""")
_PUBLIC = listed("god jesus right wrong there real responsible")

_FOREIGN = (
    ("name", r"c[oó]mo me llamo|wie hei(?:ß|ss)e ich|comment je m'appelle|我叫什么(?:名字)?"),
    ("name", r"(?:c[oó]mo se llama mi|wie hei(?:ß|ss)t meine?|comment s'appelle m(?:on|a)) (?P<who>\w+)"),
    ("name", r"我的?(?P<who>\w{1,4}?)(?:叫什么(?:名字)?|的名字是什么)"),
    ("home", r"d[oó]nde vivo|wo wohne ich|où (?:est-ce que )?j'habite|我住在?哪[里儿]?"),
    (None, r"(?:te acuerdas de|recuerdas|qué te (?:dije|conté) (?:de|sobre)) (?P<about>.+)"),
    (None, r"(?:erinnerst du dich(?: noch)? an|wei(?:ß|ss)t du noch,?) (?P<about>.+)"),
    (
        None,
        r"(?:(?:est-ce que )?tu te (?:souviens|rappelles)|te (?:souviens|rappelles)-tu) (?:de |du |d')?(?P<about>.+)",
    ),
    (None, r"(?:你还?|还)记得(?P<about>.+?)[吗么]|你还?记不记得(?P<other>.+)"),
)
_FOREIGN_QUESTIONS = [(attribute, _pattern(wording)) for attribute, wording in _FOREIGN]


def question(text: str, parts: Sequence[Clause]) -> MemoryRequest | None:
    for clause in parts:
        outer = _OUTER.fullmatch(text[clause.start : clause.end].replace("’", "'"))
        if not outer or clause.disowned or not clause.folded[0].isalpha() and clause.folded[0] != "¿":
            continue
        core = outer["core"]
        if request := _direct(core) or _indirect(core, asks=clause.asks) or _foreign(core):
            return request
    return None


def _recall(about: str | None = None, subject: str | None = None, attribute: str | None = None) -> MemoryRequest:
    return MemoryRequest(action="recall", about=(about or "").strip() or None, subject=subject, attribute=attribute)


def _indirect(words: str, *, asks: bool) -> MemoryRequest | None:
    """ "Do you remember where I live?" holds the question "where do I live?"."""
    if not (found := _ASKS_US.fullmatch(words)):
        return None
    rest = found["rest"]
    turned = [embedded.sub(order, rest) for embedded, order in _EMBEDDED if embedded.fullmatch(rest)]
    of_memory = found["memory"] is not None and (asks or "remind" in fold(words) or fold(words).startswith("you rem"))
    for wording in [rest, *turned]:
        request = _direct(wording)
        if request and (not fold(rest).startswith("my ") or _is_attribute(request)):
            return request
    if not of_memory:
        return None
    return _recall(subject=SELF) if fold(rest) in ("me", "who i am", "anything about me") else _recall(rest)


def _is_attribute(request: MemoryRequest) -> bool:
    """ "Do you remember my name?" asks for a value; "do you remember my trip?" asks for an episode."""
    pattern = r"name|birthday|age|job|favourite|phrase|script|code|number|allergy|medication|goal|address|plan|word"
    return re.search(rf"\b(?:{pattern})\b", request.attribute or "") is not None


def _direct(words: str) -> MemoryRequest | None:
    if _PORTRAIT.fullmatch(words):
        return _recall(subject=SELF)
    if (found := _HELPED.fullmatch(words)) and not re.search(
        r"\b(?:you|u|people|is|was(?! \w+$))\b", fold(found["about"])
    ):
        return _recall(found["about"], SELF, "coping")
    for attribute, pattern in _PERSON_QUESTIONS:
        if (found := pattern.fullmatch(words)) and (found["who"] in "iI" or content_words(found["who"])):
            return _recall(found["who"], normal_subject(found["who"]), attribute)
    return _of_a_value(words) or _of_the_past(words)


def _of_a_value(words: str) -> MemoryRequest | None:
    if found := _KEPT.fullmatch(words):
        return _recall(words, SELF, normal_attribute(found["what"]))
    if found := _ASKED_TO_KEEP.fullmatch(words):
        return _recall(found["about"], SELF, "note")
    if found := _NAMED_OWNER.fullmatch(words):
        return _recall(found["what"], normal_subject(found["who"]), normal_attribute(found["what"]))
    if found := _WHICH.fullmatch(words):
        return None if has_any(found["about"], _RHETORICAL | EVERYDAY_WORDS) else _recall(found["about"])
    if not (found := _MINE.fullmatch(words)):
        return None
    theirs = _THEIRS.fullmatch(found["what"])
    qualified = _QUALIFIED.fullmatch(theirs["what"] if theirs else found["what"])
    what = qualified["what"] if qualified else ""
    if len(what.split()) > 4 or (has_any(what, _RHETORICAL) and not fold(what).startswith(("fav", "safe"))):
        return None
    attribute = normal_attribute(f"{what} {found['of'] or ('name' if found['called'] else '')}")
    subject = normal_subject(theirs["who"]) if theirs else SELF
    if not theirs and attribute.endswith(" name") and relation_of(attribute.removesuffix(" name")):
        subject, attribute = normal_subject(attribute.removesuffix(" name")), "name"
    return _recall(found["what"], subject, attribute) if attribute else None


def _of_the_past(words: str) -> MemoryRequest | None:
    if (found := _WHEN.fullmatch(words)) and not has_any(found["about"], _RHETORICAL - {"next", "move"} | {"gonna"}):
        return _recall(found["about"], attribute="date")
    if found := _WHO_IS.fullmatch(words):
        common = has_any(found["about"], FUNCTION_WORDS | EVERYDAY_WORDS | _PUBLIC)
        return None if common else _recall(found["about"], attribute="identity")
    if found := _EPISODE.fullmatch(words) or _KNOWN_ABOUT.fullmatch(words):
        about = found["about"].strip()
        opening = words.split()[0]
        restated = [embedded.sub(order, f"{opening} {about}") for embedded, order in _EMBEDDED[:4]]
        asked = next(filter(None, (_direct(one) for one in restated if one != f"{opening} {about}")), None)
        return asked or _recall(about.removeprefix("about "))
    return None


def _foreign(words: str) -> MemoryRequest | None:
    for attribute, pattern in _FOREIGN_QUESTIONS:
        if found := pattern.fullmatch(words):
            named = found.groupdict()
            subject = normal_subject(named.get("who") or SELF) if attribute else None
            return _recall(named.get("about") or named.get("other") or named.get("who"), subject, attribute)
    return None
