"""The few words of a message that say what it is about."""

from collections import Counter
from collections.abc import Callable

from heartkeep_perception.wording import plain, words

MOST = 5
_EMPTY = """
about above actually after again ago all almost already also always and another any anybody anymore anyone anything
anyway are around away back because been before being between bit both but came can come completely could day did does
doing done down during each either else even ever every everybody everyone everything feel feeling feels felt few
finally for from get gets getting give goes going gonna got gotta guess had haha has have having hello her here hers hey
him his honestly how however into its just keep keeps kind kinda know last lately let like literally little lol lot made
make makes making many maybe might more most much must myself need never next nobody not nothing now off okay once one
only other our out over please pretty probably quite really right said same say says see seem seems she should since
some somebody someone something sometimes soon sort still such sure take tell than thank thanks that the their them then
there these they thing things think this those though through time today told tomorrow tonight too totally try trying
ugh until very wanna want wanted wants was way well went were what when where whether which while who whole why will
with without would yeah yes yesterday yet you your yours
"""
EMPTY_WORDS = frozenset(_EMPTY.split())
SHORT_WORDS = frozenset({"ex", "hr", "gp", "er"})


def keywords(text: str, rarity: Callable[[str], float]) -> list[str]:
    """The rarest content words, all of them the user's own, in the order they were said."""
    said = (word.removesuffix("'s") for word in words(text.lower().replace("’", "'")))
    counts = Counter(word for word in said if _has_content(word))
    best = set(sorted(counts, key=lambda word: -rarity(word) * counts[word] ** 0.5)[:MOST])
    return [word for word in counts if word in best]


def _has_content(word: str) -> bool:
    if word in SHORT_WORDS:
        return True
    return 3 <= len(word) <= 24 and word.isalpha() and word not in EMPTY_WORDS and words(plain(word)) == [word]
