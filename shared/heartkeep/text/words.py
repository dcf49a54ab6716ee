"""Words: how they are spelt for matching, and which ones carry no subject of their own."""

import re
import unicodedata
from collections.abc import Collection

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{CJK}]+|\d+(?:[.,]\d+)*(?![^\W{CJK}])|[^\W_{CJK}]+(?:'[^\W_{CJK}]+)?")
_CJK = re.compile(f"[{CJK}]")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans("’‘`´\u00a0\t\rİ", "''''   i")


def listed(entries: str) -> frozenset[str]:
    """A set written as prose: entries are separated by spaces, and `_` joins the words of one entry."""
    return frozenset(entry.replace("_", " ") for entry in entries.split())


def in_order(entries: str) -> tuple[str, ...]:
    return tuple(entries.split())


def any_of(entries: frozenset[str]) -> str:
    """A pattern for any of the entries, longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(entries, key=lambda entry: (-len(entry), entry)))) + ")"


def fold(text: str) -> str:
    """Lower case with plain apostrophes. The length is kept, so a span in the result is a span in `text`."""
    return text.translate(_PLAIN).lower()


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def words(text: str) -> list[str]:
    """Words and numbers in their own case, without a possessive ending. A run of CJK is one word."""
    return [word.removesuffix("'s") for word in _WORD.findall(text.translate(_PLAIN))]


def is_cjk(word: str) -> bool:
    return not word.isascii() and _CJK.search(word) is not None


def has_word(text: str, word: str) -> bool:
    """`word` is in lower case."""
    return word in text if is_cjk(word) else word in words(fold(text))


def has_any_word(text: str, sought: Collection[str]) -> bool:
    """They are in lower case."""
    folded = fold(text)
    return any(has_word(text, word) for word in sought if word in folded)


def opening_words(text: str, count: int) -> set[str]:
    """Folded, without an ending such as "'s". Of a run of CJK characters, the first."""
    return {word[0] if is_cjk(word) else word.partition("'")[0] for word in words(fold(text))[:count]}


def content_words(text: str) -> list[str]:
    return [word for word in words(fold(text)) if word not in FUNCTION_WORDS]


MONTHS = in_order("january february march april may june july august september october november december")
WEEKDAYS = in_order("monday tuesday wednesday thursday friday saturday sunday")
NUMBERS = in_order("one two three four five six seven eight nine ten eleven twelve")

# The stop list has three grades, and each holds the one before.
PRONOUNS = listed("he she they him her them his hes shes él ella ellos er sie ihn il elle ils elles 他 她")
"""For other people, in the five languages."""

STOP_WORDS = listed("""
    a an the this that these those my your ur our his her their its mine yours ours hers theirs i me you u we us he him
    she it they them myself himself herself itself i'm im i've ive i'd you're youre you've youve you'd youd you'll youll
    we're we've weve hes shes they're theyre they've theyve thats theres
    am is are was were be been being do does did doing have has had having will would can could should
    don't dont doesn't doesnt didn't didnt isn't isnt wasn't wasnt aren't arent weren't werent can't cant won't wont
    haven't havent hasn't hasnt hadn't hadnt couldn't couldnt shouldn't shouldnt wouldn't wouldnt
    not no nor and or but so if as because than then while of to in on at for from with by about into over up out off
    after before through what whats who whom whose when where why how which there here now again once
    just very too also only some any all each both other such more most much own same
    el la los las mi mis de del que lo un una y en es por con para se muy der das den dem mein meine und ein eine ich
    ist nicht zu le les mon ma mes du des et une je est pas
""")
"""Bare grammar, which not even a search looks at."""

FUNCTION_WORDS = STOP_WORDS | listed("""
    yourself themselves i'll he'd she'd done might must yes though although without onto under down around during since
    until between regarding whos ever never always often sometimes really still even quite pretty actually maybe please
    pls plz ok okay well oh every another many thing things stuff something anything everything nothing someone anyone
    everyone said say told tell mentioned earlier sobre die meinen meiner meinem über sur
""")
"""Words that are never part of a name, a value or a subject."""

FILLER_WORDS = (FUNCTION_WORDS - {"die"}) | listed("""
    able above afternoon ago ah almost already alright anybody anymore anyway away back bit bye came come completely day
    definitely dunno either else evening everybody exactly feel feeling feels felt few finally get gets getting give
    goes going gonna got gotta guess haha hello hey hi hm hmm honestly however idk keep keeps kind kinda know last
    lately later let like literally little lol lot made make makes making mit nah need next nobody nope one perhaps
    probably right says see seem seems somebody soon sort sure take thank thanks think thx time today tomorrow tonight
    totally try trying ugh um usually wanna want wanted wants way went whether whole wow yea yeah yep yesterday yet yup
""")
"""Words that do not say what a message is about. German's article "die" is an English word that does."""

EVERYDAY_WORDS = listed("""
    feel feeling felt think thinking thought know knew want wanted need needed like liked make makes made making get
    gets got getting go goes going went gone come came take takes took keep keeps kept give gave see saw seen look
    try trying tried talk talking talked help helps helped hear heard sound sounds seem seems mean meant find found
    start started let put use used ask asked call called name named remember forget share happen happened live work
    time times day days night nights week weeks month months year years today tonight tomorrow yesterday morning
    evening last next first lately recently right good bad better worse best worst hard easy great fine sorry thanks
    thank sure lot little bit big small long new old way kind sort part people person life home back away one two
    sad happy tired angry scared afraid worried anxious alone lonely heavy hurt hurts love hate care mind hello hi hey
    moment else enough anymore whole real true almost already yet together understand
""")
"""Not stop words: they can name a subject, but are too common to tell one message from another."""

HARMFUL = listed("""
    cut cutting burning harm harming self-harm hurting starving purging fasting vomiting drinking drunk alcohol booze
    wine vodka beer weed drugs pills gambling die dying kill suicide overdose disappear
""")
"""What must never be kept as something that helps, or as an aim, and so be suggested back to the user."""

SELF_JUDGEMENTS = listed("""
    mess failure loser idiot burden joke disaster wreck fraud waste disappointment useless worthless stupid hopeless
    pathetic unlovable ugly weak broken coward terrible awful horrible bad
""")
