"""The words by which a text's echoes can be found."""

from heartkeep.text.words import EVERYDAY_WORDS, content_words, is_cjk

_CJK_PARTICLES = ("关于", "的事情", "的事", "那个", "这个", "我们", *"我你的了吗呢吧")


def without_particles(text: str) -> str:
    """Chinese has no spaces, so these would otherwise join the words around them."""
    for particle in _CJK_PARTICLES if is_cjk(text) else ():
        text = text.replace(particle, " ")
    return text


def traces(text: str) -> set[str]:
    """Its distinctive words and numbers, in lower case and spelt as it spells them."""
    found: set[str] = set()
    for word in content_words(without_particles(text)):
        if is_cjk(word):
            found.update(word[start : start + 2] for start in range(len(word) - 1))
        elif word not in EVERYDAY_WORDS and len(word) >= (2 if word[0].isdigit() else 3):
            found.add(word)
    return found
