"""Find payment card numbers, and the passwords and codes that a text states, so that they need not be stored."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum

from heartkeep.text import secret_words as known
from heartkeep.text.words import CJK, any_of, fold

MASK = "[hidden]"
Span = tuple[int, int]

_REACH = 120
"""How far from its label a value is looked for. The bound keeps the whole search linear."""

_GAP = r"(?: ?[-‐‑–—－.．] ?|[ \u2009\u202f\u3000\n]{1,2})"
_NUMBER = re.compile(rf"\d(?<![\d+＋]\d)\d{{3,18}}(?!\d)(?:{_GAP}\d{{3,9}}(?!\d)){{0,4}}(?:{_GAP}\d\d?(?![\d/:]))?")
_DIGITS = re.compile(r"\d+")
_FOUR_DIGITS = re.compile(r"\d\d\d\d")
# No issuer's numbers start as trunk prefixes and years do, and most of 13 digits are ISBNs or times in milliseconds.
_NO_CARD = re.compile(r"0|19|20|[^456]\d{12}$")
_CODE_AFTER_EXPIRY = re.compile(r"[\s,|]{1,3}(?:exp\w{0,5}\W{1,2})?\d\d ?/ ?\d\d(?:\d\d)?[\s,|]{1,3}(\d{3,4})(?!\d)")

_LABEL = re.compile(rf"{any_of(known.PASSWORDS | known.KEYS | known.CODES)}(?![a-z])")
_LINK = re.compile(
    rf"(?P<sign>(?:[ ,]{{0,2}}{any_of(known.IS)})? ?(?:[:：=＝]|[-=]>|[-–—](?= )))\s{{0,3}}"
    rf"|(?P<it_is>[,.?!]? {any_of(known.IT_IS)} )"
    rf"|(?P<is>(?:(?:,? {any_of(known.IS)}|'s)(?: {any_of(known.ADVERBS)})?(?:,|\.\.\.|…)?\s{{1,3}}"
    rf"| ?{any_of(known.IS_IN_CHINESE)}[ ，]?))"
    rf"|(?P<to> {any_of(known.TO)} )"
)
_WHICH = re.compile(
    rf"[\"']?(?:[ -]{any_of(known.LABEL_ENDINGS)})?"
    rf"(?: \([^()\[]{{1,40}}\)| {any_of(known.QUALIFIERS)}(?: (?!{any_of(known.CONJUNCTIONS)} )[^\s,\[]+){{0,5}})? ?"
)
_BESIDE = re.compile(rf"(?:[ -]{any_of(known.LABEL_ENDINGS)})?[ #]{{0,2}}")
_CHANGE = re.compile(rf"\b{any_of(known.CHANGES)}")
_IS_MY = re.compile(rf"(?: {any_of(known.IS)} {any_of(known.MY)} (?:[\w'-]+[ -]){{0,2}}| ?是我的\w{{0,6}})$")
_CLAUSE_END = re.compile(rf"!* ?(?:$|[\n.,;:!?()。，！…—]|- |[^\w\s\x00-\x7f])|!* {any_of(known.CONJUNCTIONS)}\b")
_CLAUSE_START = re.compile(r"(?:^|[\n.,;:!?]) ?$")

_QUOTES = (('"', '"'), ("'", "'"), ("“", "”"), ("„", "“"), ("«", "»"), ("「", "」"))
_QUOTED = "|".join(rf"{left} ?([^{right}\s][^{right}\n]{{0,98}}?) ?{right}(?![a-z])" for left, right in _QUOTES)
_LETTER = rf"[^\s{CJK}，。；：？、（）…—“”«»「」\U0001f000-\U0001faff]"
_VALUE = re.compile(rf"{_QUOTED}|({_LETTER}{{0,199}}(?![.,;:?)\"']){_LETTER})")
_LAST_VALUE = re.compile(rf"(?:(?<![a-z])(?:{_QUOTED})|(?<!{_LETTER})({_LETTER}+))$")
_CODE = re.compile(r"[\"'“„«「]? ?(\d{3,12}|\d(?:[ -]\d){2,7}|\d\d(?:[ -]\d\d){1,3})(?![\da-z%]|[.,:/-]\d)")
_WORD = re.compile(r"[^\W\d_]+(?:['’/-][^\W\d_]+)*")
_QUANTITY = re.compile(r"\d{1,2}(?:[:.]\d\d)?(?:[ap]m|\+|st|nd|rd|th|-[a-z-]+)?|\d+%|\S+@\w+\.[a-z.]+|https?:.*")


class _Look(IntEnum):
    """How unlike ordinary writing a value is. The looser its tie to the label, the more unlike it has to be."""

    PROSE = 0
    WORD = 1
    LAST_WORD = 2
    ODD = 3
    MADE_UP = 4


_NEEDED = {"sign": _Look.WORD, "is": _Look.LAST_WORD, "to": _Look.LAST_WORD, "it_is": _Look.MADE_UP}


def find_secrets(text: str) -> list[Span]:
    """The spans of the values alone, in order and not overlapping."""
    if not (_FOUR_DIGITS.search(text) or _LABEL.search(text.lower())):
        return []
    folded = fold(text)
    spans: list[Span] = []
    for start, end in sorted([*_card_numbers(folded), *_stated(text, folded)]):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def masked(text: str, spans: Iterable[Span]) -> str:
    kept, position = [], 0
    for start, end in spans:
        kept.append(text[position:start])
        position = end
    return MASK.join([*kept, text[position:]])


def _card_numbers(folded: str) -> Iterator[Span]:
    position = 0
    while number := _NUMBER.search(folded, position):
        groups = list(_DIGITS.finditer(folded, *number.span()))
        # Other figures may stand before or after a card's, with nothing but a space between.
        while groups and not _is_card("".join(group[0] for group in groups)):
            groups.pop()
        position = groups[-1].end() if groups else number.start() + 1
        if groups:
            yield number.start(), position
            if code := _CODE_AFTER_EXPIRY.match(folded, position):
                yield code.span(1)


def _is_card(written: str) -> bool:
    if not 13 <= len(written) <= 19:
        return False
    digits = [int(digit) for digit in written]
    luhn = sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])
    return luhn % 10 == 0 and not _NO_CARD.match("".join(map(str, digits)))


def _stated(text: str, folded: str) -> Iterator[Span]:
    labels = [label for label in _LABEL.finditer(folded) if not _ends_a_word(folded, label)]
    covered = 0
    for number, label in enumerate(labels, 1):
        if label.end() <= covered:
            continue
        limit = min(label.end() + _REACH, labels[number].start() if number < len(labels) else len(folded))
        before = folded[max(0, label.start() - _REACH) : label.start()]
        places = [*_places_after(folded, label.end(), limit, before), *_place_before(folded, label, before)]
        for start, needed in places:
            if span := _value_at(text, folded, start, label[0], needed):
                covered = max(covered, span[1])
                yield span


def _ends_a_word(folded: str, label: re.Match[str]) -> bool:
    """As in "spin". A long label may, since German joins its words."""
    letters = folded[max(0, label.start() - 1) : label.start() + 1]
    return label.start() > 0 and len(label[0]) <= 5 and letters.isascii() and letters.isalpha()


def _value_at(text: str, folded: str, start: int, label: str, needed: _Look) -> Span | None:
    if label in known.CODES:
        return code.span(1) if (code := _CODE.match(folded, start)) else None
    value = _VALUE.match(folded, start)
    if value and _look(text, folded, value) >= (max(needed, _Look.ODD) if label in known.KEYS else needed):
        return value.span(value.lastindex or 0)
    return None


def _places_after(folded: str, label_end: int, limit: int, before: str) -> Iterator[tuple[int, _Look]]:
    """Where a value could start, as in "password for work is _", and how it would have to look there."""
    links = [
        link for link in _LINK.finditer(folded, label_end, limit) if _WHICH.fullmatch(folded, label_end, link.start())
    ]
    for link in links:
        if link.lastgroup != "to":
            yield link.end(), _NEEDED[link.lastgroup or ""]
            break
        if _CHANGE.search(before.rpartition(MASK)[2] + folded[label_end:limit].partition(MASK)[0]):
            yield link.end(), _NEEDED["to"]
    beside = _BESIDE.match(folded, label_end)
    if beside and not (links and links[0].start() <= beside.end()) and (beside[0] or not before[-1:].isascii()):
        yield beside.end(), _Look.MADE_UP


def _place_before(folded: str, label: re.Match[str], before: str) -> Iterator[tuple[int, _Look]]:
    """As in "_ is my password"."""
    if (link := _IS_MY.search(before)) and (value := _LAST_VALUE.search(before, 0, link.start())):
        alone = _CLAUSE_START.search(before, 0, value.start()) and _CLAUSE_END.match(folded, label.end())
        yield label.start() - len(before) + value.start(), _Look.WORD if alone else _Look.ODD


def _look(text: str, folded: str, value: re.Match[str]) -> _Look:
    start, end = value.span(value.lastindex or 0)
    written = text[start:end].rstrip("!").strip("*(")
    lowered = fold(written)
    if MASK[:-1] in value[0] or not any(map(str.isalnum, written)):
        return _Look.PROSE
    if start > value.start():
        return _Look.PROSE if lowered.rstrip(".,") in known.VERDICTS else _Look.ODD
    if len(written) < 4 or _QUANTITY.fullmatch(lowered):
        return _Look.PROSE
    if not _WORD.fullmatch(written.replace("...", "-")):
        return _Look.MADE_UP if len(written) >= 6 and _DIGITS.search(written) else _Look.ODD
    if re.split(r"[-/]|\.\.\.", lowered)[-1] in known.ORDINARY or lowered.endswith(known.ORDINARY_ENDINGS):
        return _Look.PROSE
    if not (written[1:].islower() or written.isupper()):
        return _Look.ODD
    return _Look.LAST_WORD if _CLAUSE_END.match(folded, end) else _Look.WORD
