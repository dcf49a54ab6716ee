"""Prunes the base model's 250,000 pieces to those that the five languages use."""

import json
import unicodedata
from collections import Counter

import wordfreq
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from heartkeep.contracts.vocabulary import LANGUAGES

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES = 50_000
SPECIAL = 4
WORDS = 60_000
CAPITAL_SHARE = {"de": 0.6}


def pruned() -> tuple[Tokenizer, list[int]]:
    """A tokenizer, and the base model's row for each of its pieces. Every single character stays."""
    full = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    full.no_padding()
    full.no_truncation()
    spec = json.loads(full.to_str())
    vocabulary = spec["model"]["vocab"]
    use: Counter[int] = Counter()
    for language in LANGUAGES:
        for rank, word in enumerate(wordfreq.top_n_list(language, WORDS), 10):
            capital = CAPITAL_SHARE.get(language, 0.15)
            for form, share in ((word, 1), (word.capitalize(), capital), (f"的{word}", language == "zh")):
                for piece in full.encode(form, add_special_tokens=False).ids:
                    use[piece] += share / rank
    kept = {row for row, (piece, _) in enumerate(vocabulary) if row < SPECIAL or _is_character(piece)}
    kept.update([row for row, _ in use.most_common() if row not in kept][: PIECES - len(kept)])
    rows = sorted(kept)
    spec["model"]["vocab"] = [[vocabulary[row][0], round(vocabulary[row][1], 3)] for row in rows]
    # With no added tokens, a user's "</s>" is never looked for as a marker.
    spec["added_tokens"], spec["post_processor"] = [], None
    for row in range(SPECIAL):
        spec["model"]["vocab"][row][0] = f" {row}"
    return Tokenizer.from_str(json.dumps(spec)), rows


def _is_character(piece: str) -> bool:
    """Of other scripts, a few letters are enough to tell that it is another language."""
    if len(piece) != 1:
        return False
    script = unicodedata.name(piece, "").partition(" ")[0]
    return not piece.isalpha() or script in ("LATIN", "CJK", "CYRILLIC", "GREEK", "ARABIC", "DEVANAGARI", "HIRAGANA")
