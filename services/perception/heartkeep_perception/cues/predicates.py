"""What can be said of a person once they are named: "... lives in Lyon", "... is allergic to nuts"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from heartkeep.text.statements import UNREAL
from heartkeep.text.subjects import ENDED, RELATIONS
from heartkeep.text.words import FUNCTION_WORDS, HARMFUL, NUMBERS, any_of, content_words, fold, listed
from heartkeep_perception.cues import lexicon
from heartkeep_perception.cues.clause_values import Said, has_any

_ADVERBS = listed("""
    just now also still really currently recently actually finally already only absolutely originally do does both
    severely very deathly mostly totally always
""")
_SOFT = rf"(?: {any_of(_ADVERBS)}){{0,2}}"
_IS = rf"{_SOFT}(?:'?m|'?s|'re| am| is| are){_SOFT}"
_HAS = rf"{_SOFT}(?:'?ve|'s| have| has)?{_SOFT}"
_DOING = rf"(?:{_IS}|{_HAS} been|)"
_STOPPED = re.compile(rf"(?:{_IS}|{_SOFT}) no longer")
_NOT = re.compile(rf"{_SOFT} (?:don'?t|doesn'?t|do not|does not)|{_IS} not| isn'?t")
_ANY_MORE = re.compile(r"\bany ?more\b")
_QUITS = re.compile(
    rf"{_HAS} (?:(?:quit|lost|left) (?:my|his|her) job|retired"
    r"|(?:got|was|been) (?:fired|laid off|let go|made redundant))\b"
    rf"|{_IS} (?:unemployed|retired|out of work)\b"
)
_AGE = re.compile(
    rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})(?=[ -](?:years?|yrs?)[ -]old| ?y/?o\b|$|,(?!\d)| and | now| today"
    r"| yesterday| last (?:week|month)| this (?:week|month|year))"
)
_CHANGED_JOBS = re.compile(r"\b(?:quit|resigned|jobs?|i left (?!home|the|my|work|for)\w+,)")
_CHANGED_HOMES = re.compile(r"\bmoved\b|\blive in [\w ]+ any ?more")
_DOSE = re.compile(r"\d ?mg\b")
_LIST_JOINT = re.compile(r",? and |, ")
_AND_THEN = re.compile(r",? (?:and|but)(?= )|,(?= )")
_ARTICLES = listed("a an the my")
_SHIFTS = listed("night nights home moment times hours all least state time living while years months")

_PASSING_TASTES = listed("hearing free think thinking say ask talk talking know feel be admit")
_NOT_TASTES = frozenset(RELATIONS) | lexicon.VAGUE | HARMFUL - listed("wine beer") | listed("my idea suggestion")


Reader = Callable[[Said, int], str]


def _place(said: Said, start: int) -> str:
    value = said.noun(start)
    vague = has_any(value, lexicon.NOT_PLACES | lexicon.JUDGEMENTS - {"little", "big"}) or not content_words(value)
    return "" if vague else value


def _home(said: Said, start: int) -> str:
    """In "a small flat in Glasgow", the place is the town."""
    value = _place(said, start)
    end = start + len(value)
    return (value and said.folded.startswith(" in ", end) and value.islower() and _place(said, end + 4)) or value


def _new_town(said: Said, start: int) -> str:
    """Being "in Oslo now" may be a visit, unless the message also speaks of moving."""
    return said.name(start) if "settled" in said.folded or _CHANGED_HOMES.search(fold(said.message[:500])) else ""


def _new_employer(said: Said, start: int) -> str:
    """Being "at Boots now" may be an errand, unless the message also speaks of changing jobs."""
    return said.name(start) if _CHANGED_JOBS.search(fold(said.message[:500])) else ""


def _pastime(said: Said, start: int) -> str:
    value = said.noun(start)
    return value if has_any(value, lexicon.PASTIMES) else ""


def _named_place(said: Said, start: int) -> str:
    value = _place(said, start)
    common = value.islower() and (has_any(value, FUNCTION_WORDS - {"the"}) or len(value.split()) > 3)
    return "" if common else value


def _employer(said: Said, start: int) -> str:
    value = said.noun(start)
    return "" if has_any(value, _SHIFTS | lexicon.VAGUE) or value[:1].isdigit() else value


def _trade(said: Said, start: int) -> str:
    value = said.noun(start)
    return "" if has_any(value, lexicon.JUDGEMENTS) else value


def occupation(said: Said, start: int) -> str:
    value = _trade(said, start)
    parts = fold(value).split()
    parts = list(takewhile(lambda word: word not in FUNCTION_WORDS, parts))
    for place in range(min(len(parts), 5), 0, -1):
        if parts[place - 1] in lexicon.OCCUPATIONS or parts[place - 1].endswith(lexicon.OCCUPATION_ENDINGS):
            return " ".join(value.split()[:place])
    return ""


def _age(said: Said, start: int) -> str:
    found = _AGE.match(said.folded, start)
    return found[0] if found and found[0] not in ("one", "100") else ""


def medicine(said: Said, start: int) -> str:
    value = said.noun(start)
    parts = fold(value).split()
    known = any(word in lexicon.MEDICINES or word.endswith(lexicon.MEDICINE_ENDINGS) for word in parts[:3])
    return value if known or _DOSE.search(fold(value)) else ""


def _thing(said: Said, start: int) -> str:
    value = said.noun(start)
    parts = fold(value).split()
    if not parts or parts[0] in lexicon.VAGUE or " ".join(parts[:2]) in lexicon.VAGUE or not content_words(value):
        return ""
    return "" if parts[0] in FUNCTION_WORDS - _ARTICLES else value


def _allergen(said: Said, start: int) -> str:
    return said.original(start, said.folded.index(" allergy", start))


def _taste(said: Said, start: int) -> str:
    value = _thing(said, start)
    passing = fold(value) in _PASSING_TASTES or (value.startswith("the ") and value.islower() and value.count(" ") < 2)
    return "" if passing or has_any(value, _NOT_TASTES) else value


def _condition(said: Said, start: int) -> str:
    value = said.noun(start)
    return value if has_any(value, lexicon.CONDITIONS) and not has_any(value, FUNCTION_WORDS) else ""


def _aim(said: Said, start: int) -> str:
    value = said.phrase(start)
    return "" if has_any(value, lexicon.HARMFUL_AIMS) else value


def _subject_of_study(said: Said, start: int) -> str:
    value = _thing(said, start)
    return "" if has_any(value, listed("hard harder lot abroad online more better well every")) else value


@dataclass(frozen=True)
class Predicate:
    attribute: str
    opening: re.Pattern[str]
    read: Reader
    lists: bool = False
    """Several values may follow: "nuts, eggs and soy"."""


def _predicate(attribute: str, opening: str, read: Reader, *, lists: bool = False) -> Predicate:
    return Predicate(attribute, re.compile(f"(?:{opening}) "), read, lists)


_DIET = r"(?: an?)?(?= (?:vegan|vegetarian|pescatarian)\b)"
_WORKS = rf"{_DOING}{_SOFT} (?:started )?work(?:s|ing)?(?: (?:part|full)[ -]time| nights| remotely)?"
_PREDICATES = (
    _predicate(
        "home",
        rf"{_DOING}{_SOFT} (?:live|lives|living)(?: alone| here| with [\w ]{{1,30}}?)? (?:in|near"
        rf"|(?:just )?outside(?: of)?)|{_IS} based in",
        _home,
    ),
    _predicate("job", rf"{_SOFT}(?= teach(?:es)? (?!(?:me|my|him|her|them|you|us|myself)\b))", Said.noun),
    _predicate("school", rf"{_SOFT} (?:go to|goes to|attends?)(?= [\w ]{{2,30}} (?:university|college)\b)", _employer),
    _predicate("home", rf"{_IS} (?:settled in|in(?= \w+(?: now| for good)?$))", _new_town),
    _predicate(
        "home", rf"{_HAS} (?:bought|found|got|rented) an? (?:\w+ )?(?:house|flat|place|apartment) in", _new_town
    ),
    _predicate("plays", rf"{_SOFT} plays?(?: the)?", _pastime),
    _predicate("car", rf"{_SOFT} drives?(?= an? )", _thing),
    _predicate("learning", rf"{_IS} learning(?! (?:to|a|more|that|how|about)\b)", _subject_of_study),
    _predicate("home", rf"{_HAS} (?:moved|relocated)(?: back| over| house)?(?: from [\w ]{{1,30}}?)? to", _named_place),
    _predicate(
        "origin", rf"{_IS} from|{_SOFT} (?:comes? from|grew up in|was (?:born and )?(?:born|raised) in)", _place
    ),
    _predicate(
        "job", rf"{_WORKS} as(?: an?| the)?|{_HAS} (?:got|started|took|have) a (?:new )?job as(?: an?)?", _trade
    ),
    _predicate("job", rf"{_IS} an?|{_HAS} (?:became|become|been) an?|{_HAS} (?:got |been )promoted to", occupation),
    _predicate("job", rf"{_WORKS} in(?! (?:a|an|the|my)\b)", _employer),
    _predicate("employer", rf"{_WORKS} (?:at|for|in(?= an? ))", _employer),
    _predicate("employer", rf"{_HAS} (?:got|started|took|have) (?:a|my) (?:new )?job (?:at|with)", _employer),
    _predicate("employer", rf"{_IS} (?:at|with)(?= \w+(?: \w+)? now$)", _new_employer),
    _predicate("age", rf"{_IS}(?: an?)?|{_HAS} turned", _age),
    _predicate("birthday", r" was born on", Said.phrase),
    _predicate("school", rf"{_DOING}{_SOFT} (?:study|studies|studying|a student) at", _employer),
    _predicate("studies", rf"{_DOING}{_SOFT} (?:study|studies|studying|majoring in)", _subject_of_study),
    _predicate("studies", rf"{_IS} (?:doing|getting) (?:a|my|her|his) (?:phd|master'?s|degree) in", _thing),
    _predicate("allergy", rf"{_HAS} an?(?: severe| bad| mild)?(?= \w+ allergy)", _allergen),
    _predicate("allergy", rf"{_IS} allergic to|{_HAS} an allergy to", _thing, lists=True),
    _predicate("medication", rf"{_DOING}{_SOFT} (?:takes?|taking|on)", medicine, lists=True),
    _predicate("medication", rf"{_HAS} (?:started(?: taking| on)?|(?:was|got|been) prescribed)", medicine, lists=True),
    _predicate("medication", rf"{_HAS} switched(?: from \w+)? to", medicine),
    _predicate("diagnosis", rf"{_HAS} (?:was|got|been){_SOFT} diagnosed with", _thing),
    _predicate("diagnosis", rf"{_SOFT} (?:have|has|suffers? from)|{_HAS} (?:had|got)", _condition, lists=True),
    _predicate("diet", _IS + _DIET, Said.noun),
    _predicate(
        "likes", rf"{_SOFT} (?:love|like|enjoy|adore)s?(?: to)?|{_IS} (?:into|a (?:big )?fan of)", _taste, lists=True
    ),
    _predicate("dislikes", rf"{_SOFT} (?:hates?|dislikes?|can'?t stand)", _taste, lists=True),
    _predicate("goal", rf"{_IS} (?:determined|aiming|planning|saving up) to|{_HAS} (?:resolved|plan) to", _aim),
    _predicate("goal", rf"{_IS} (?:training|saving(?: up)?) for", _aim),
    _predicate(
        "goal",
        rf"(?:{_SOFT} want|{_IS} trying|'d like|{_HAS} decided) to"
        r"(?= (?:quit|learn|run|save|finish|lose|become|exercise|cut (?:down|back)"
        r"|start \w+ing|stop (?:smok|drink))\w*\b)",
        _aim,
    ),
)
_DIET_ALONE = _predicate("diet", _DIET, Said.noun)
_AFTER_IS_NOT = (_DIET_ALONE, _predicate("job", " an?", occupation), _predicate("allergy", " allergic to", _thing))
_SEQUELS = {
    "job": (_predicate("employer", " at| for", _employer),),
    "employer": (_predicate("job", " as an?", _trade),),
    "studies": (_predicate("school", " at", _employer),),
    "age": (_predicate("job", "[ -]years?[ -]old", occupation),),
}
_ENDINGS = (
    _predicate(
        "medication", rf"{_HAS} (?:stopped|quit|came off|switched from)(?: taking)?(?: the| my)?|{_IS} off", medicine
    ),
    _predicate("home", rf"{_HAS} moved (?:out of|away from)", _named_place),
    _predicate("employer", rf"{_HAS} (?:stopped|quit) working (?:at|for)", _employer),
)


def statements(said: Said, start: int) -> Iterator[tuple[str, str]]:
    """Attributes and values for the person whose name ends at `start`, with any that follow an "and"."""
    yield from _statement(said, start)
    if not _NOT.match(said.folded, start):
        for joint in list(_AND_THEN.finditer(said.folded, start, said.clause.asserted_until))[:4]:
            if not UNREAL.search(said.folded, start, joint.start()):
                yield from _statement(said, joint.end())


def _statement(said: Said, start: int) -> Iterator[tuple[str, str]]:
    ended = _STOPPED.match(said.folded, start) or (_ANY_MORE.search(said.folded) and _NOT.match(said.folded, start))
    if ended:
        yield from ((name, ENDED + value) for name, value in _read(_PREDICATES + _AFTER_IS_NOT, said, ended.end()))
        return
    if _QUITS.match(said.folded, start):
        yield "job", ENDED + "working"
    yield from ((name, ENDED + value) for name, value in _read(_ENDINGS, said, start))
    yield from _read(_PREDICATES, said, start)


def _read(predicates: tuple[Predicate, ...], said: Said, start: int) -> Iterator[tuple[str, str]]:
    for predicate in predicates:
        opening = predicate.opening.match(said.folded, start)
        if not opening or not (value := predicate.read(said, opening.end())):
            continue
        yield predicate.attribute, value
        end = opening.end() + len(value)
        if predicate.lists:
            yield from ((predicate.attribute, item) for item in _rest_of_list(predicate.read, said, end))
        yield from _read(_SEQUELS.get(predicate.attribute, ()), said, end)


def _rest_of_list(read: Reader, said: Said, position: int) -> Iterator[str]:
    while (joint := _LIST_JOINT.match(said.folded, position)) and (item := read(said, joint.end())):
        position = joint.end() + len(item)
        if len(item.split()) > 2 or (position < len(said.folded) and not _LIST_JOINT.match(said.folded, position)):
            return
        yield item
