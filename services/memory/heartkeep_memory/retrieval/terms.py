"""Text as keyword terms: stems for spaced scripts, character pairs for Chinese, Japanese and Korean."""

import re

from heartkeep.text.sentences import sentences
from heartkeep.text.stems import stems
from heartkeep.text.words import CJK, STOP_WORDS, is_cjk, listed, unaccented

_TOKEN = re.compile(rf"[{CJK}]+|[^\W_{CJK}]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_APOSTROPHE = re.compile("['’]")
_LONGEST_WORD = 40


FIRST_PERSON = listed("i im ive id me my mine myself we weve our ours us 我")
# Pronouns and particles, which would otherwise join their neighbours into pairs that mean nothing.
_CJK_STOPS = re.compile(
    "我们|你们|什么|怎么|这个|那个|还记得|记不记得|记得|[说提聊]过|告诉|关于|之前|以前|上次|今天|昨天|昨晚|明天|最近|现在|觉得|"
    "[我你您他她它的了吗呢吧啊呀是在很也都就和又叫]"
)
_IRREGULAR_FORMS = """
    ate:eat began:begin bought:buy broke:break broken:break brought:bring built:build caught:catch children:child
    chose:choose came:come drank:drink drawn:draw drew:draw driven:drive drove:drive fell:fall felt:feel flew:fly
    fought:fight found:find gave:give given:give gone:go got:get gotten:get grew:grow heard:hear held:hold kept:keep
    lost:lose made:make met:meet paid:pay ran:run rode:ride sang:sing saw:see seen:see sent:send slept:sleep sold:sell
    spent:spend spoke:speak swam:swim taken:take taught:teach threw:throw took:take went:go woke:wake won:win wore:wear
    written:write wrote:write mum:mother mom:mother mommy:mother mummy:mother dad:father daddy:father kid:child
    kids:child grandma:grandmother granny:grandmother grandpa:grandfather bf:boyfriend gf:girlfriend
    favourite:favorite fave:favorite fav:favorite colour:color neighbour:neighbor
"""
_BASE_FORMS = dict(pair.split(":") for pair in _IRREGULAR_FORMS.split())


def words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes. A run of CJK characters is one word."""
    plain = unaccented(text.casefold())
    return _TOKEN.findall(_APOSTROPHE.sub("", _POSSESSIVE.sub("", plain)))


SKIPPED_WORDS = frozenset(words(" ".join(STOP_WORDS)))
"""The stop list as `words` spells it."""


def terms(text: str) -> list[str]:
    return terms_of(words(text))


def terms_of(said: list[str]) -> list[str]:
    found: list[str] = []
    for word in said:
        if is_cjk(word):
            found += _pairs(word)
        elif word not in SKIPPED_WORDS:
            found.append(_BASE_FORMS.get(word, word)[:_LONGEST_WORD])
    return stems(found)


def characters(said: list[str]) -> set[str]:
    """CJK characters, since one alone can be a word."""
    return {character for word in said if is_cjk(word) for character in word}


def proper_names(text: str) -> set[str]:
    """The terms that have a capital in mid-sentence."""
    inner = [word for sentence in sentences(text) for word in sentence.split()[1:]]
    return set(terms(" ".join(word for word in inner if word[0].isupper() and not word.isupper())))


def _pairs(run: str) -> list[str]:
    pieces = filter(None, _CJK_STOPS.split(run))
    return [piece[start : start + 2] for piece in pieces for start in range(max(1, len(piece) - 1))]


_QUESTION_OPENERS = listed("what whats when where wheres which who whos whose why how hows")
_REQUEST_OPENERS = listed("tell list describe remind recommend suggest summarise summarize show")
_AUXILIARIES = listed("do does did is are was were can could would will have has had should am")
_SUBJECTS = listed("i you u we he she they my")
_CJK_QUESTION = re.compile("吗|什么|哪|谁|多少|怎么")


def is_question(sentence: str) -> bool:
    """With or without its question mark."""
    if sentence.endswith(("?", "？", "?!")):
        return True
    if sentence.endswith(("!", "！")):
        return False
    first, second, *_ = [*words(sentence[:40]), "", ""]
    if first in _QUESTION_OPENERS:
        return second not in _SUBJECTS or first.endswith("s")  # Not "when I was small, ..."
    if first in _REQUEST_OPENERS:
        return True
    return (first in _AUXILIARIES and second in _SUBJECTS and not sentence.endswith(".")) or bool(
        sentence.endswith("吗") or (len(sentence) < 20 and _CJK_QUESTION.search(sentence))
    )


def asking_share(text: str) -> float:
    """How much of the text is questions, from 0 to 1."""
    found = sentences(text)
    return sum(len(sentence) for sentence in found if is_question(sentence)) / max(1, sum(map(len, found)))
