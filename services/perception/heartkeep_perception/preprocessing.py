"""Chat spelling turned into words that the models know, and long messages cut into windows."""

import re
import unicodedata

from heartkeep.text.sentences import sentences

WINDOW_CHARACTERS = 220

_SHORTHAND = {
    "im": "i'm", "ive": "i've", "dont": "don't", "cant": "can't", "wont": "won't", "didnt": "didn't", "isnt": "isn't",
    "doesnt": "doesn't", "wasnt": "wasn't", "havent": "haven't", "couldnt": "couldn't", "wouldnt": "wouldn't",
    "shouldnt": "shouldn't", "arent": "aren't", "hasnt": "hasn't", "aint": "ain't", "thats": "that's",
    "whats": "what's", "youre": "you're", "theyre": "they're", "hes": "he's", "shes": "she's", "u": "you", "ur": "your",
    "r": "are", "idk": "i don't know", "dunno": "don't know", "idc": "i don't care", "rn": "right now",
    "tbh": "honestly", "ngl": "honestly", "fr": "for real", "af": "as hell", "bc": "because", "cuz": "because",
    "thx": "thanks", "ty": "thank you", "tysm": "thank you so much", "pls": "please", "plz": "please", "sry": "sorry",
    "rly": "really", "ppl": "people", "bf": "boyfriend", "gf": "girlfriend", "bff": "best friend",
    "bestie": "best friend", "gn": "good night", "gtg": "got to go", "g2g": "got to go", "ttyl": "talk to you later",
    "cya": "see you", "fml": "i hate my life", "smh": "so disappointing", "tmrw": "tomorrow", "abt": "about",
    "nvm": "never mind", "hru": "how are you", "wbu": "what about you", "hbu": "how about you", "lowkey": "a bit",
    "stoked": "excited", "hyped": "excited", "chuffed": "delighted", "gutted": "devastated", "bummed": "disappointed",
    "knackered": "exhausted",
}  # fmt: skip
_MOODS = {
    "happy": "😀😃😄😁😊☺🙂😌🤗😎✨",
    "so happy": "🥳🎉🎊🙌🤩",
    "haha": "😂🤣😆😹😅",
    "love": "❤♥💕💖💗💙💜💚💛🧡😍🥰😘",
    "sad": "😢😞😔☹🙁😥😿🥺😓🥲",
    "crying": "😭",
    "heartbroken": "💔",
    "exhausted": "😩😫😣😖🫠",
    "angry": "😠😡🤬😤👿🖕",
    "annoyed": "🙄😒😑",
    "scared": "😨😰😱😧",
    "nervous": "😟😬",
    "disgusting": "🤢🤮",
    "wow": "😮😲😯🤯😳",
    "unsure": "😕🤔🤷",
    "okay": "👍👌",
    "thanks": "🙏",
    "hopefully": "🤞",
    "hi": "👋",
}
_SYMBOLS = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "\ufe0f": "", "\u200d": ""}
    | {emoji: f" {mood} " for mood, emojis in _MOODS.items() for emoji in emojis}
)
_EMOTICONS = (
    (re.compile(r"(?<!\S)[:=]-?[)d]+(?!\w)"), " happy "),
    (re.compile(r"(?<!\S)(?:[:=]['-]?\(+|t_t)(?!\w)"), " sad "),
    (re.compile(r"</3"), " heartbroken "),
    (re.compile(r"<3(?!\d)"), " love "),
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_STRETCHED = re.compile(r"([a-z!?.])\1{2,}")


def plain(text: str) -> str:
    """Lower case, with shorthand and emoji spelled out: the tokenizer has no piece for either."""
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).lower()
    for emoticon, mood in _EMOTICONS:
        text = emoticon.sub(mood, text)
    text = _STRETCHED.sub(r"\1", text)
    return " ".join(_WORD.sub(lambda word: _SHORTHAND.get(word[0], word[0]), text).split())


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def windows(text: str) -> list[str]:
    """Runs of whole sentences that together hold all of a plain text. There is always at least one."""
    found = [""]
    for sentence in sentences(text):
        for piece in _within_window(sentence):
            if len(found[-1]) + len(piece) > WINDOW_CHARACTERS:
                found.append("")
            found[-1] = f"{found[-1]} {piece}".lstrip()
    return found


def _within_window(sentence: str) -> list[str]:
    pieces = []
    while len(sentence) > WINDOW_CHARACTERS:
        cut = sentence.rfind(" ", WINDOW_CHARACTERS // 2, WINDOW_CHARACTERS)
        cut = cut if cut > 0 else WINDOW_CHARACTERS
        pieces.append(sentence[:cut])
        sentence = sentence[cut:].lstrip()
    return [*pieces, sentence]
