"""Words: how they are spelt for matching, and which ones carry no subject of their own."""

import re

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{CJK}]+|\d+(?:[.,]\d+)*(?![^\W{CJK}])|[^\W_{CJK}]+(?:'[^\W_{CJK}]+)?")
_CJK = re.compile(f"[{CJK}]")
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


def words(text: str) -> list[str]:
    """Words and numbers in their own case, without a possessive ending. A run of CJK is one word."""
    return [word.removesuffix("'s") for word in _WORD.findall(text.translate(_PLAIN))]


def is_cjk(word: str) -> bool:
    return _CJK.search(word) is not None


def content_words(text: str) -> list[str]:
    return [word for word in words(fold(text)) if word not in FUNCTION_WORDS]


MONTHS = in_order("january february march april may june july august september october november december")
WEEKDAYS = in_order("monday tuesday wednesday thursday friday saturday sunday")
NUMBERS = in_order("one two three four five six seven eight nine ten eleven twelve")

FUNCTION_WORDS = listed("""
    a an the this that these those my your our his her their its mine yours i me you u ur we us he him she it they them
    myself yourself himself herself themselves i'm im i've ive i'd i'll you're you've he'd she'd we're they're
    am is are was were be been being do does did done have has had having will would can could should might must
    don't dont doesn't doesnt didn't didnt isn't isnt wasn't wasnt can't cant won't wont aren't haven't hasn't couldn't
    not no yes and or but so if as because than then though although while of to in on at for from with without by
    about into onto over under up down out off after before around through during since until between regarding
    what whats who whos whom whose when where why how which there here now again ever never always often sometimes
    just really very too also still even only quite pretty actually maybe please pls plz ok okay well oh
    some any all each every both other another such more most much many own same thing things stuff something anything
    everything nothing someone anyone everyone said say told tell mentioned earlier
    el la los las mi mis de del que lo sobre un una y en der die das den dem mein meine meinen meiner meinem über
    und ein eine le les mon ma mes du des sur et une
""")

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

HARMFUL = listed("""
    cut cutting burning harm harming self-harm hurting starving purging fasting vomiting drinking drunk alcohol booze
    wine vodka beer weed drugs pills gambling die dying kill suicide overdose disappear
""")
"""What must never be kept as something that helps, or as an aim, and so be suggested back to the user."""

SELF_JUDGEMENTS = listed("""
    mess failure loser idiot burden joke disaster wreck fraud waste disappointment useless worthless stupid hopeless
    pathetic unlovable ugly weak broken coward terrible awful horrible bad
""")
