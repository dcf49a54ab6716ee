"""Text as keyword terms: stems for spaced scripts, character pairs for Chinese, Japanese and Korean."""

import re
import unicodedata

import Stemmer

from heartkeep.text.sentences import sentences
from heartkeep.text.words import CJK, listed

_TOKEN = re.compile(rf"([{CJK}]+)|([^\W_{CJK}]+)")
_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"['’]s\b")
_APOSTROPHE = re.compile("['’]")
_LONGEST_WORD = 40


FIRST_PERSON = listed("i im ive id me my mine myself we weve our ours us 我")
STOP_WORDS = FIRST_PERSON | listed(
    """
    a about after again all also am an and any are arent as at be because been before being both but by can cant could
    couldnt did didnt do does doesnt doing dont each for from had hadnt has hasnt have havent having he her here hers
    herself hes him himself his how if in into is isnt it its itself just more most much no nor not now of off on once
    only or other out over own same she shes should shouldnt so some such than that thats the their theirs them then
    there theres these they theyre theyve this those through to too u up ur very was wasnt were werent what whats when
    where which while who whom whose why will with wont would wouldnt you youd youll your youre yours youve
    el la los las mi mis de del que lo un una y en es por con para se muy der das den dem mein meine und ein eine ich
    ist nicht mit zu le les mon ma mes du des et une je est pas
    """
)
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
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))
    return [match[0] for match in _TOKEN.finditer(_APOSTROPHE.sub("", _POSSESSIVE.sub("", plain)))]


def terms(text: str) -> list[str]:
    return terms_of(words(text))


def terms_of(said: list[str]) -> list[str]:
    stemmer = Stemmer.Stemmer("english", 0)  # One cannot be shared between threads, and its cache would keep words.
    found: list[str] = []
    for word in said:
        if is_cjk(word):
            found += _pairs(word)
        elif word not in STOP_WORDS:
            found.append(stemmer.stemWord(_BASE_FORMS.get(word, word)[:_LONGEST_WORD]))
    return found


def characters(said: list[str]) -> set[str]:
    """CJK characters, since one alone can be a word."""
    return {character for word in said if is_cjk(word) for character in word}


def proper_names(text: str) -> set[str]:
    """The terms that have a capital in mid-sentence."""
    inner = [word for sentence in sentences(text) for word in sentence.split()[1:]]
    return set(terms(" ".join(word for word in inner if word[0].isupper() and not word.isupper())))


def is_cjk(word: str) -> bool:
    return not word.isascii() and bool((token := _TOKEN.match(word)) and token[1])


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
