"""Whether an answer about the user's past rests on what the model was shown, since small models make one up."""

from heartkeep.text.sentences import sentences
from heartkeep.text.traces import traces
from heartkeep.text.words import MONTHS, WEEKDAYS, fold, unaccented, words
from heartkeep_responder.llm.echoes import telling
from heartkeep_responder.llm.refused_wording import has, spelt

_CAPITALISES_NOUNS = ("de",)


def is_invented(answer: str, question: str, records: str, language: str, *, was_found: bool) -> bool:
    """It has a name that no record has; or else no search found an answer, and it neither says so nor quotes one."""
    if has_new_name(answer, f"{records}\n{question}", language):
        return True
    return not (was_found or has("admits", spelt(answer)) or (telling(answer) - traces(question)) & traces(records))


def has_new_name(answer: str, records: str, language: str) -> bool:
    given = {_bare(word) for word in (*words(records), *MONTHS, *WEEKDAYS)}
    capitalised = (word for sentence in sentences(answer) for word in words(sentence)[1:] if word.istitle())
    return language not in _CAPITALISES_NOUNS and any(traces(word) and _bare(word) not in given for word in capitalised)


def _bare(word: str) -> str:
    return unaccented(fold(word)).partition("'")[0]
