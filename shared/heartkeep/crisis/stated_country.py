"""The country that a message says its writer is in. Someone else's, a past one or a wished one is not it."""

import re
from collections.abc import Iterator

from heartkeep.crisis.place_names import place_names
from heartkeep.crisis.warning_patterns import Phrasebook
from heartkeep.text.words import STOP_WORDS

REACH = 80
MENTIONS_AT_EACH_END = 10
"""Of a message that is full of countries, only these are judged."""
CLAIMS = _ASKING, _LIVING, _BEING = ("asking_from_before", "living_in_before", "being_in_before")
"""The cues, from the weakest up: the line that works is that of where someone is, wherever they live."""

_TOWN = re.compile(r"(?:\w+ |(?:\w+ ){0,2}\w+,)(?:the )?")


def stated_country(books: list[Phrasebook], text: str, *, asks_for_line: bool) -> str | None:
    """Its ISO code. `text` is in plain spelling. Of equal claims the last wins, since it may be a correction."""
    mentions = place_names().named_in(text)
    del mentions[MENTIONS_AT_EACH_END:-MENTIONS_AT_EACH_END]
    claims = [
        (CLAIMS.index(claim), mention.start(), mention[0])
        for mention in mentions
        for book in books
        for claim in _claims(book, mention)
        if asks_for_line or claim != _ASKING
    ]
    return place_names().codes[max(claims)[2]] if claims else None


def _claims(book: Phrasebook, mention: re.Match[str]) -> Iterator[str]:
    text, (start, end) = mention.string, mention.span()
    lead = text[max(0, start - REACH) : start].rpartition("\n")[2]
    after = text[end : end + REACH].partition("\n")[0].partition(",")[0]
    if book.says("not_there_after", after):
        return
    stands_clear = mention[0] not in place_names().ambiguous and (not after or book.says("place_ends_after", after))
    if stands_clear and start == len(lead) and (not lead or book.start_of("place_alone_before", lead) == 0):
        yield _LIVING if end == len(text) else _ASKING  # "In Ireland", or "Ireland, who can I call?"
    for before in [lead, *_without_town(lead)] if stands_clear else [lead]:
        for claim in CLAIMS:
            opening = book.start_of(claim, before)
            if opening is not None and not _disowned(book, claim, before[:opening]):
                yield claim


def _disowned(book: Phrasebook, claim: str, lead: str) -> bool:
    return book.says("not_there_before", lead) or (claim == _ASKING and book.says("third_person", lead))


def _without_town(lead: str) -> Iterator[str]:
    """The words before "Leeds," in "I'm in Leeds, England"."""
    for start in (at + 1 for at, character in enumerate(lead) if character == " "):
        town = lead[start:]
        if _TOWN.fullmatch(town) and STOP_WORDS.isdisjoint(town.removesuffix("the ").replace(",", " ").split()):
            yield lead[:start]
