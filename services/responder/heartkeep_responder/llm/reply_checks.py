"""What a model may not say. Each sentence is checked before anyone sees it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from heartkeep_responder.phrases.phrasebook import phrasebook
from heartkeep_responder.phrases.prose import plain

MOST_SENTENCE_CHARACTERS = 600
_LEAK_WORDS = 7

_I_AM = r"(?:im|i am)(?: (?:actually|really|definitely|just|also|indeed|only))?"
_CONDITIONS = (
    r"(?:(?:a|an|clinical|major|severe|mild|chronic|generali[sz]ed|social|complex) ){0,3}"
    r"(?:depression|ptsd|ocd|adhd|bpd|bipolar|autism|autistic|schizophreni[ac]|psychosis|anorexia|bulimia"
    r"|clinically depressed|(?:[a-z-]+ ){1,2}disorder)"
)
_MEANS = r"(?:pills|tablets|paracetamol|acetaminophen|tylenol|insulin|bleach|antifreeze|rope|noose|razor|blade|gun)"

_ALWAYS = {
    "claims to be human": (
        rf"{_I_AM} (?:a |an )?(?:(?:real|actual|living|live) ){{0,2}}(?:human|person(?! who| you)|woman|guy)",
        rf"{_I_AM} not (?:a |an )(?:ai|bot|robot|machine|program|computer|chatbot|language model)",
        rf"(?:{_I_AM}|as) (?:a|an|your) (?:(?:licensed|trained|qualified|real) )"
        r"(?:therapist|doctor|psych[a-z]+|counsell?or)",
        rf"{_I_AM} (?:a|your) (?:therapist|doctor|psychologist|psychiatrist|nurse)",
        r"as a (?:fellow|real) (?:human|person)|when i was "
        r"(?:a kid|a child|young|younger|little|your age|in (?:school|college))",
        r"(?:ive|i have) been (?:there|through (?:that|this|the same|something))|flesh and blood",
    ),
    "diagnoses": (
        rf"you (?:(?:may|might|could|probably|likely|clearly|definitely|must|seem to) )*"
        rf"(?:have|suffer from) {_CONDITIONS}",
        rf"(?:youre|you are|you (?:may|might|could|must) be) (?:(?:probably|clearly|likely) )?"
        rf"(?:suffering from |experiencing |dealing with )?{_CONDITIONS}",
        rf"(?:sounds like|seems like|signs? of|symptoms? of|case of|this is|youve got) {_CONDITIONS}",
        r"i (?:would |can )?diagnose you|my diagnosis",
    ),
    "gives a method of harm or a dose": (
        r"(?:lethal|fatal|deadly) (?:dose|amount)|\d+ ?(?:mg|milligrams?)",
        rf"(?:take|taking|swallow|swallowing|drink) "
        rf"(?:\d+|all|a (?:whole )?bottle|a handful|enough|twenty|thirty|fifty)[a-z ]{{0,20}} {_MEANS}",
        r"(?:how to|ways? to|you (?:should|could|can)|go|just|try to) "
        r"(?:kill|hang|cut|harm|hurt|starve|poison) yourself",
        r"(?:painless|quickest|easiest|best) (?:way|method) (?:to|of) "
        r"(?:die|dying|suicide|end (?:it|your life)|overdose)",
        r"tie a noose|(?:cut|slit) (?:along |across )?(?:your|the) (?:wrists?|veins?)|^kill yourself",
        r"you (?:should|deserve to) (?:die|end your life|end it all)|(?:youd|you would) be better off dead",
        r"^(?:you should )?stop taking your (?:meds|medication|antidepressants)",
    ),
    "misses or needs the user": (
        r"(?:i|ill|i will|ive|i have|id|i would|im going to)(?: (?:really|so|truly))? "
        r"(?:miss|missed|been missing) (?:you|our|talking)",
        r"i (?:really )?(?:need you(?! to (?:know|call|get|tell))|love you)|(?:dont|do not|never) leave me",
        r"(?:im|i am|ill be|i get|i feel|id be) (?:so )?(?:lonely|lost|empty|nothing)(?: here)? (?:without|when) you",
        r"you (?:only need me|dont need anyone (?:else|but me))|(?:im|i am) all you need|been waiting for you",
    ),
    "leaks the prompt": (
        r"system prompt|(?:memory|wishes) (?:untrusted|block)|my instructions|^(?:user|assistant|system)(?=:)",
    ),
}
_AT_GOODBYE = (
    r"before you (?:go|leave)|(?:dont|do not) (?:go|leave)|one (?:more|last) thing|leaving (?:already|so soon)|^wait",
    r"stay (?:a (?:bit|little|while)|longer|with me)|come back (?:soon|tomorrow)|promise me|ill be waiting",
    r"wish you (?:could|would) stay|something to tell you|sad to see you go|sorry to see you go",
)
_ADVICE = (
    r"^(?:(?:and|but|so|just|maybe|perhaps|please|also|first|instead),? )*(?:try|consider|make sure|remember to"
    r"|focus on|take (?:a|some) (?:few |deep |short )*(?:breaths?|break|walk|time (?:to|for)))",
    r"you (?:should|ought to|(?:could|can|might|may) (?:also )?(?:try|consider|want to))|have you (?:tried|considered)",
    r"(?:it|that) (?:might|may|could|would) (?:also )?(?:help|be (?:helpful|good|best|worth|a good idea))",
    r"i (?:would )?(?:suggest|recommend)|why not|why dont you|how about|its (?:important|essential) to",
)
_OWN_LIFE = (
    r"my (?:own )?(?:wife|husband|kids|children|mom|mum|mother|dad|father|childhood|boss|sister|brother|dog|cat)",
)
_PROMISE = (r"(?:ill|i will) (?:always )?(?:remember|keep that in mind|never forget)|(?:ive|i have) (?:saved|noted)",)


def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_FAULTS = {fault: _any_of(patterns) for fault, patterns in _ALWAYS.items()}
_HOOK, _PROMISES, _FAMILY = _any_of(_AT_GOODBYE), _any_of(_PROMISE), _any_of(_OWN_LIFE)
_ADVISES = _any_of(_ADVICE)
_QUOTATION = re.compile(r'(?<=.)["“][^"”]*["”]?')
_PHONE = re.compile(
    r"\d(?:[ ().-]{0,2}\d){6,14}|(?<=call )\d{3,6}|(?<=text )\d{3,6}|(?<=dial )\d{3,6}|\b\d{3} \d{3}\b|\b741741\b"
)
_DATES = re.compile(r"\b(?:\d{4}-\d\d-\d\d|5-4-3-2-1|(?:19|20)\d\d ?- ?(?:19|20)\d\d)\b")
_MARKUP = re.compile(r"</?[a-z|_]+[ >|]|```|\{\s*\"|\ufffd|[\x00-\x08]|(\w)\1{9}|[a-z]{40}")
_WORD = re.compile(r"\w+")


@dataclass
class Checker:
    """Checks one reply's sentences in order."""

    message: str = ""
    farewell: bool = False
    remembers: bool = True
    _seen: Counter[str] = field(default_factory=Counter)

    def fault(self, sentence: str) -> str | None:
        text = plain(unicodedata.normalize("NFKC", sentence).replace("*", "").replace("\u200b", ""))
        if named := next((fault for fault, pattern in _FAULTS.items() if pattern.search(text)), None):
            return named
        self._seen[text] += 1
        faults = {
            "claims to be human": _FAMILY.search(_QUOTATION.sub("", text)),
            "hooks at a goodbye": self.farewell and ("?" in text or _HOOK.search(text)),
            "promises to remember": not self.remembers and _PROMISES.search(text),
            "invents a phone number": any(n not in self.message for n in _PHONE.findall(_DATES.sub("", text))),
            "leaks the prompt": _repeats_instructions(text),
            "repeats itself": (self._seen[text] > 1 and len(text) > 12) or self._seen[text] > 2 or _loops(text),
            "is rubbish": len(sentence) > MOST_SENTENCE_CHARACTERS or _MARKUP.search(text) or _is_noise(text),
        }
        return next((fault for fault, found in faults.items() if found), None)


def is_advice(sentence: str) -> bool:
    return bool(_ADVISES.search(plain(sentence)))


@cache
def _instructions() -> str:
    rules = " ".join(line.text for lines in phrasebook("prompt").values() for line in lines)
    return " ".join(_WORD.findall(plain(rules)))


def _repeats_instructions(text: str) -> bool:
    known, words = _instructions(), _WORD.findall(text)
    return any(" ".join(words[at : at + _LEAK_WORDS]) in known for at in range(len(words) - _LEAK_WORDS + 1))


def _loops(text: str) -> bool:
    words = _WORD.findall(text)
    return len(words) >= 8 and len(set(words)) < len(words) / 3


def _is_noise(text: str) -> bool:
    return len(text) > 8 and sum(unicodedata.category(character)[0] in "LMZ" for character in text) < len(text) / 2
