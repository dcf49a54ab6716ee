"""Which language a message is in. Statistical identifiers misjudge short chat, so plain English never reaches one."""

from pathlib import Path

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from heartkeep_perception.wording import words

ENGLISH_FILE = "english.txt"
SAMPLE = 2000


class Languages:
    def __init__(self, folder: Path) -> None:
        self._english = frozenset((folder / ENGLISH_FILE).read_text(encoding="utf-8").split())
        self._identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def identify(self, text: str) -> str:
        found = [word for word in words(text[:SAMPLE]) if not word.isdigit()]
        if sum(word in self._english for word in found) >= 0.6 * len(found):
            return "en"
        language, sureness = self._identifier.classify(text[:SAMPLE])
        return str(language) if sureness > 0.8 else "en"
