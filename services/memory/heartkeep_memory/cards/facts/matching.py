"""Whether a text is about a named subject, and the words by which its echoes can be found."""

import re
from collections.abc import Iterable

from heartkeep.text.stems import stems
from heartkeep.text.subjects import RELATIONS
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, content_words, fold, is_cjk, listed, unaccented, words

_ALIKE = {
    word: name
    for name, others in {
        "name": "called named names",
        "job": "work jobs works working",
        "debt": "owe owes owed owing debts loan loans",
        "medication": "meds medicine pills medications",
        "exam": "exams test tests",
        "allergy": "allergic allergies",
        "surgery": "operation",
        "fight": "argument argued arguing fought quarrel fighting",
        "breakup": "dumped",
        "death": "died dead",
        "holiday": "vacation",
        "flat": "apartment",
        "favourite": "favorite fav fave",
        "colour": "color",
        "film": "movie movies films",
        "pregnancy": "pregnant",
        "anxiety": "anxious",
        "birthday": "bday",
        "drink": "drank drunk",
        "steal": "stole stolen",
        "lie": "lied lying",
    }.items()
    for word in listed(others)
}
_FRAMING = listed("situation issue issues problem problems part bit whole business topic story details info incident")
_NOUN_PHRASE = re.compile(r"(?:my|our|the|his|her|their) .+|[A-Z]\w+(?: [A-Z]\w+)*|\w+(?<!ly)")
_WHEN_IT_WAS_SAID = re.compile(r" (?:yesterday|today|just now|the other day|(?:last|this) (?:\w+))$")
_CJK_PARTICLES = re.compile("关于|的事情|的事|那个|这个|我们|[我你的了吗呢吧]")
_CJK_RELATIONS = {word: relation for word, relation in RELATIONS.items() if is_cjk(word)}


def _keys(said: Iterable[str]) -> list[str]:
    usual = (RELATIONS.get(word) or RELATIONS.get(word.removesuffix("s")) or _ALIKE.get(word, word) for word in said)
    return stems([unaccented(word).replace(",", "") for word in usual])


def keys(text: str) -> set[str]:
    """What the text's content words have in common with their inflections and synonyms."""
    return set(_keys(content_words(text)))


def key_words(about: str) -> list[str]:
    """The words that pick out a subject: "the whole thing with my sister" is about a sister."""
    found = content_words(_WHEN_IT_WAS_SAID.sub("", _CJK_PARTICLES.sub(" ", about)))
    return [word for word in found if word not in _FRAMING] or found


def proper_names(text: str) -> list[str]:
    """Capitalised words, in lower case. Capitals mean nothing in a text that is shouted."""
    capitalised = [] if text.isupper() else [fold(word) for word in words(text) if word[0].isupper()]
    return [word for word in capitalised if word not in FUNCTION_WORDS and word not in EVERYDAY_WORDS]


def mentions(about: str, text: str) -> bool:
    """Whether `text` is about the subject that `about` names, or about any of them if it names several."""
    folded = fold(text)
    present = set(_keys({word for word in words(folded) if not is_cjk(word)}))
    if is_cjk(folded):
        present |= set(_keys(relation for word, relation in _CJK_RELATIONS.items() if word in folded))
    return any(_is_about(subject, folded, present) for subject in _subjects(about))


def _subjects(about: str) -> list[str]:
    """The phrase "Kit and my debt" names two subjects, but "Kit and move on" only one."""
    first, *others = re.split(r",? and |,? or |, ", about)
    return [first, *(other for other in others if _NOUN_PHRASE.fullmatch(other))]


def _is_about(subject: str, folded: str, present: set[str]) -> bool:
    wanted = key_words(subject)
    found = {
        word
        for word, key in zip(wanted, _keys(wanted), strict=True)
        if key in present or (is_cjk(word) and _has_cjk(word, folded))
    }
    missing = set(wanted) - found
    if not found or not missing:
        return bool(found)
    names = set(proper_names(subject))
    if names and names <= found and all(word in RELATIONS for word in missing):
        return True
    essential = names | {word for word in wanted if word in RELATIONS}
    distinctive = found - EVERYDAY_WORDS - RELATIONS.keys()
    enough = missing <= EVERYDAY_WORDS or len(found) >= 2 * len(missing)
    return essential <= found and bool(distinctive) and enough


def _has_cjk(run: str, text: str) -> bool:
    pairs = _pairs(run)
    return run in text or (len(pairs) > 2 and sum(pair in text for pair in pairs) > len(pairs) / 2)


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]


def traces(text: str) -> set[str]:
    """The distinctive words and numbers of a text, in lower case and spelt as it spells them."""
    found: set[str] = set()
    for word in content_words(_CJK_PARTICLES.sub(" ", text)):
        if is_cjk(word):
            found.update(_pairs(word))
        elif word not in EVERYDAY_WORDS and len(word) >= (2 if word[0].isdigit() else 3):
            found.add(word)
    return found
