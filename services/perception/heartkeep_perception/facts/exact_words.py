"""Words that are kept letter for letter."""

import re
from collections.abc import Sequence
from itertools import takewhile

from heartkeep.contracts.cues import FactCandidate
from heartkeep.network.reading import Network
from heartkeep.text.secrets import find_secrets
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import content_words
from heartkeep_perception.network.passes import SURE, Heard, hear, likeliest
from heartkeep_perception.network.spans import Word, best_run

VALUE_FLOOR = 0.25
PHRASES = ("grounding_phrase", "communication_script")
"""After a colon, these run to the end of the line."""
LEADING_SIGNS = "#$%&*+@<[{_~£€"
QUOTED = re.compile(r"[\"“„«「]\s*([^\"“”«»「」]+?)\s*[\"”“»」]|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’](?!\w)")


def with_exact_words(heard: Heard, words: Sequence[Word], fact: FactCandidate) -> FactCandidate:
    """Exact words must be exact: where they stand in quotation marks, those say where they end."""
    text, (start, end) = heard.text, fact.span
    guess = best_run(text, [word for word in words if start <= word.start < end], "value", VALUE_FLOOR)
    first, last = guess or (start, end)
    quoted = next((found for found in QUOTED.finditer(text) if found.start() < last and first < found.end()), None)
    if quoted:
        first, last = quoted.span(quoted.lastindex or 0)
        start, end = min(start, quoted.start()), max(end, quoted.end())
    elif (colon := text.find(": ", start, first + 1)) >= 0 and likeliest(heard.closing("keeps")) in PHRASES:
        first = colon + len(": ")
        last = end = first + len(text[first:].partition("\n")[0].rstrip())
    elif not (guess and content_words(text[first:last])):
        return fact
    else:
        # A code is not cut at a hyphen or a full stop within it, nor after a sign that it starts with.
        first = len(text[:first].rstrip(LEADING_SIGNS))
        start = min(start, first)
        rest = "".join(takewhile(lambda sign: sign.isascii() and not sign.isspace(), text[last:]))
        last += len(rest.rstrip(".,;:!?"))
        end = max(end, last)
    quote, value = text[start:end], text[first:last]
    changes = {"kind": "exact", "type": likeliest(heard.closing("keeps")), "exact_value": value, "value": value}
    return fact.model_copy(update=changes | {"text": quote, "quote": quote, "span": (start, end)})


def without_stray_secrets(network: Network, text: str, facts: list[FactCandidate]) -> list[FactCandidate]:
    """A password is kept unmasked only on request, so a request about one fact must not reach another's."""
    if len(facts) < 2 or not any(find_secrets(fact.quote) for fact in facts):
        return facts
    spans = sentence_spans(text)
    said = [next((text[start:end] for start, end in spans if fact.span[0] < end), text) for fact in facts]
    asked = {one for one in set(said) if hear(network, one).plainest("request")["remember"] >= SURE}
    return [
        fact for fact, one in zip(facts, said, strict=True) if one in asked or not (asked and find_secrets(fact.quote))
    ]
