"""Which language a message is in. The network knows five, even from a word or two, and can tell that it is none."""

from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.text.words import is_cjk
from heartkeep_perception.network.passes import EARLIER_CHARACTERS, Heard

SAMPLE_CHARACTERS = 1500
SURE = 0.5
SURE_OF_ANOTHER = 0.3
CERTAIN = 0.9
SENTENCE_CHARACTERS = 25
ANY_LANGUAGE_LETTERS = 6
NEIGHBOURS = ("it", "pt", "ro", "nl", "sv", "da")


def telling_text(heard: Heard, before: Sequence[Earlier]) -> str | None:
    """An earlier message whose language to take, since "no", "34" or a line of slang could be in any."""

    def tells(said: str) -> bool:
        return len(said.split()) > 1 or sum(map(str.isalpha, said)) > ANY_LANGUAGE_LETTERS or is_cjk(said.strip()[:1])

    earlier = (one.text[:EARLIER_CHARACTERS] for one in reversed(before) if not one.from_companion)
    is_clear = tells(heard.text) and max(heard.overall("language").values()) >= CERTAIN
    return None if is_clear else next(filter(tells, earlier), None)


def language_of(heard: Heard) -> str:
    """An ISO 639-1 code, or `und` for a text that is in none of the five and too short to place."""
    shares = heard.overall("language")
    known = max(LANGUAGES, key=shares.__getitem__)
    is_known = shares["other"] < SURE
    known = known if shares[known] >= SURE else "en"
    # It can take a sentence in Italian for Spanish, or in Dutch for German.
    if is_known and (known in ("en", "zh") or len(heard.text) < SENTENCE_CHARACTERS):
        return known
    language: str
    language, sureness = _identifier().classify(heard.text[:SAMPLE_CHARACTERS])
    if is_known:
        return language if sureness >= CERTAIN and language in NEIGHBOURS else known
    return language if sureness >= SURE_OF_ANOTHER else "und"


@cache
def _identifier() -> LanguageIdentifier:
    """For the languages with a two-letter code."""
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code, _ in identifier.rank("") if len(code) == 2])
    return identifier
