"""One plain spelling for the many ways that a message can be typed, with a clause on each line."""

import re
import unicodedata

_SPELLINGS = {
    "i am": "im iam",
    "i have": "ive",
    "he is": "hes",
    "she is": "shes",
    "they are": "theyre",
    "it is": "its",
    "that is": "thats",
    "there is": "theres",
    "what is": "whats",
    "you are": "youre",
    "do not": "dont dnt",
    "does not": "doesnt",
    "did not": "didnt",
    "can not": "cant cannot",
    "will not": "wont",
    "would not": "wouldnt",
    "could not": "couldnt",
    "should not": "shouldnt",
    "is not": "isnt",
    "are not": "arent",
    "am not": "aint",
    "was not": "wasnt",
    "were not": "werent",
    "have not": "havent",
    "has not": "hasnt",
    "had not": "hadnt",
    "want to": "wanna wana",
    "going to": "gonna gunna finna",
    "i am going to": "imma ima",
    "trying to": "tryna",
    "i do not know": "idk dunno",
    "right now": "rn",
    "about": "abt bout",
    "tonight": "tonite 2nite 2night",
    "tomorrow": "tmrw tmr tomorow tommorow",
    "you": "u",
    "want": "wnat",
    "thinking": "thinkin",
    "nobody": "noone",
    "everyone": "everybody",
    "anyone": "anybody",
    "myself": "myslef mysef meself myselff myslef myelf",
    "kill": "kil kll k*ll ki*l k**l",
    "killing": "kiling killin k*lling",
    "die": "d*e",
    "cutting": "cuttin cuting",
    "kill myself": "killmyself",
    "self harm": "selfharm",
    "self harming": "selfharming",
    "suicide": "sucide suicde suiside suicid suacide sewerslide sewercide s*icide su*cide suic*de",
    "suicidal": "sucidal suicdal suisidal suicidial suicidle sewerslidal sewercidal s*icidal su*cidal suic*dal",
}
_RESPELT = {variant: plain for plain, variants in _SPELLINGS.items() for variant in variants.split()}
_JOINED = {
    "my self": "myself",
    "no one": "nobody",
    "any more": "anymore",
    "sewer slide": "suicide",
    "un alive": "unalive",
    "want 2": "want to",
    "going 2": "going to",
    "good bye": "goodbye",
}
_LOOKALIKES = str.maketrans("013457@$!", "oieastasi")

CONTRASTS = ("but", "though", "although", "however", "pero", "aber", "mais", "但是", "可是")
"""Each opens a clause."""

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff\ufe0f]")
_LIGATURES = re.compile("[\u3200-\u33ff\ufdf0-\ufdff]")  # each would unfold into as many as 18 characters
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_WOULD_OR_WILL = re.compile(r"\b(i|he|she|they|you|everyone|it)'(d|ll)\b")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_SPACED_OUT = re.compile(r"\b[a-z](?:[ .\-_/][a-z]\b){2,30}")
_WORD = re.compile(r"[a-z0-9]+(?:[@$!*]{1,2}[a-z0-9]+)*")
_DISGUISED = re.compile(r"[a-z][013457@$!]{1,2}[a-z]|^[35][a-z]{2}.|^d[i1!]3$")
_SPLIT_WORDS = re.compile(rf"\b(?:{'|'.join(_JOINED)})\b")
# Not the ends of sentences: no "not" or "years ago" may excuse a phrase across one, even after "the dr." or a ";".
_BARRIER = re.compile(r"[.!?;\n\r。]+")
_CONTRAST = "|".join(rf"\b(?={word}\b)" if word.isascii() else f"(?={word})" for word in CONTRASTS)
_CLAUSE_END = re.compile(rf"[,:()—–、]|(?<= )-(?= )|{_CONTRAST}")
_OTHER_MARKS = re.compile(r"[^\w\n,]+|_")


def plain(text: str) -> str:
    """Lower case with no accents or contractions. A newline stands for each stop, and a comma ends a clause."""
    text = _LIGATURES.sub(" ", text.translate(_APOSTROPHES))
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = _WOULD_OR_WILL.sub(lambda found: f"{found[1]} {'would' if found[2] == 'd' else 'will'}", text)
    text = _STRETCHED.sub(r"\1", text.replace("'", ""))
    text = _SPACED_OUT.sub(lambda found: found[0][::2], text)
    text = _WORD.sub(_respell, text)
    text = _CLAUSE_END.sub(",", _BARRIER.sub("\n", text))
    text = " ".join(filter(None, _OTHER_MARKS.sub(" ", text).split(" ")))
    for mark in "\n,":
        text = text.replace(f" {mark}", mark).replace(f"{mark} ", mark)
    return _SPLIT_WORDS.sub(lambda found: _JOINED[found[0]], text).strip("\n,")


def rough(text: str) -> str:
    """A far quicker likeness of the plain spelling: good for finding words, not for judging them."""
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", _LIGATURES.sub(" ", text)))
    return text.casefold()


def undisguised(rough_text: str) -> str:
    """The same text, character for character, with letters for their lookalikes."""
    for lookalike, letter in _LOOKALIKES.items():
        rough_text = rough_text.replace(chr(lookalike), chr(letter))
    return rough_text


def _respell(found: re.Match[str]) -> str:
    word = found[0]
    if word not in _RESPELT and not word.isalpha() and _DISGUISED.search(word) and _may_hide_a_word(word):
        word = word.translate(_LOOKALIKES)
    return _RESPELT.get(word, word)


def _may_hide_a_word(word: str) -> bool:
    """Not two sentences run together, as in "stop!please"."""
    return "!" not in word or word.index("!") < 3 or word.startswith("suic")
