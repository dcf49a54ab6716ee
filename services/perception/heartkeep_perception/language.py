"""Which language a message is in. Statistical identifiers misjudge short chat, so plain English never reaches one."""

from collections import Counter
from pathlib import Path

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from heartkeep_perception.preprocessing import words

ENGLISH_FILE = "english.txt"
SAMPLE_CHARACTERS = 1500
PLAINLY_ENGLISH = 0.75
SURE = 0.3
ODDS_AGAINST_ENGLISH = 8
LAST_LATIN_LETTER = "\u024f"

# Common words that settle a message too short for statistics. None is an English word.
_TELLING = {
    "es": "hola gracias estoy siento quiero tengo puedo muy ayuda adiós buenas buenos días nadie duele todo sí",
    "de": "ich danke nicht mir mich und traurig hilfe tschüss guten geht habe müde nein fühle bitte mein meine",
    "fr": "je suis bonjour merci j'ai c'est très salut veux peux bonsoir oui ça j'en marre revoir m'a moi",
    "pt": "estou obrigado obrigada muito não olá você sinto tenho quero tudo",
    "it": "sono grazie sento voglio molto buongiorno aiuto sto",
    "nl": "ik niet voel bedankt mijn",
}
TELLING = {word: language for language, listed in _TELLING.items() for word in listed.split()}


def _identifier() -> LanguageIdentifier:
    """For the languages with a two-letter code. It is made anew, since the first keeps 28 MB of tables for the rest."""
    full = LanguageIdentifier.from_model_file(MODEL_FILE)
    full.set_languages([code for code in full.labels if len(code) == 2])
    tables = (full.nb_ptc, full.nb_pc, full.nb_classes, full.tk_nextmove, full.tk_output)
    return LanguageIdentifier(*tables, tk_row=full.tk_row, norm_probs=True)


class Languages:
    def __init__(self, folder: Path) -> None:
        self._english = frozenset((folder / ENGLISH_FILE).read_text(encoding="utf-8").split()) - TELLING.keys()
        self._identifier = _identifier()

    def identify(self, text: str) -> str:
        """The ISO 639-1 code of a plain text, or `und` for one that is not English and too short to place."""
        found = [word for word in words(text[:SAMPLE_CHARACTERS]) if word.replace("'", "").isalpha()]
        # Scripts without spaces run a whole clause into one "word".
        size = sum(1 + len(word) // 2 * (word[0] > LAST_LATIN_LETTER) for word in found)
        english = sum(word.removesuffix("'s") in self._english for word in found)
        if english >= PLAINLY_ENGLISH * size:
            return "en"
        ranked: list[tuple[str, float]] = self._identifier.rank(" ".join(found))
        likeliest, sureness = ranked[0]
        against_english = sureness > ODDS_AGAINST_ENGLISH * dict(ranked)["en"]
        told = Counter(TELLING[word] for word in found if word in TELLING)
        if against_english and sureness > 0.8 and size > 2:
            return likeliest
        if told and told.total() >= english / 2:
            return told.most_common(1)[0][0]
        if english >= size / 2:
            return "en"
        if any(word[0] > LAST_LATIN_LETTER for word in found):
            return likeliest
        if not against_english or (size == 1 and found[0].isascii()):
            return "en"
        if sureness >= SURE:
            return likeliest
        return "en" if english >= size / 3 or size == 1 else "und"
