"""Requests to forget. They destroy data, so each must be a whole clause that is addressed to the companion."""

import re
from collections.abc import Sequence

from heartkeep.contracts.cues import MemoryRequest
from heartkeep.text.statements import Clause
from heartkeep.text.words import EVERYDAY_WORDS, content_words, fold
from heartkeep_perception.cues.addressing import FILLER, LEAD_IN, TRAILER, is_polite
from heartkeep_perception.cues.clause_values import has_any
from heartkeep_perception.cues.lexicon import STATED_ATTRIBUTES

_STORE = r"(?:your|the) (?:memory|memories|records?|notes|history|database|mind)"
_COMMAND = re.compile(
    rf"(?P<lead>{LEAD_IN})(?:"
    r"(?P<forget>forget(?:ting)?|forgot(?= what| that)|foget|froget)"
    r"|(?P<delete>delet(?:e|ing)|eras(?:e|ing)|remov(?:e|ing)|wipe|purge"
    r"|clear|reset|scrub|strike|get rid of|unremember|unsave)"
    r"|(?P<discard>drop|scrap|discard|ditch|bin|lose|take|throw (?:out|away))"
    r"|(?P<refuse>(?:don'?t|didn'?t|do not|not|stop|i (?:don'?t|do not) want (?:you|u) to) "
    r"(?P<keep>remember(?:ing)?|sav(?:e|ing)|stor(?:e|ing)|keep(?:ing)?|record))"
    r"|(?P<pretend>(?:let'?s )?(?:pretend|act like)) (?=i (?:never|didn'?t) )"
    rf") ?(?P<object>.+?)(?P<store> (?:from|out of|off) {_STORE})?(?: any ?more)?(?P<trailer>{TRAILER})[^\w\ufffc]*"
)
_UNWANTED = re.compile(
    rf"{FILLER}(?:i (?:don'?t|do not) want (?:that|this|it) (?:to be )?(?:on (?:the )?record|on file|saved|stored|kept"
    rf"|remembered|recorded|in {_STORE})|(?:that|this)(?:'?s| is| was) off the record){TRAILER}"
)
_REGRETTED = re.compile(r"\b(?:told you|telling you|said|saying|mentioned|mentioning|stuff|thing) about (?P<about>.+)")
_TOLD = (
    r"(?:i|we)(?:'?ve| have| had)?(?: just| ever| never| didn'?t| even)? "
    r"(?:said|say|told (?:you|u)|tell (?:you|u)|wrote|typed|sent|shared|mentioned|mention|talked|discussed"
    r"|brought (?:it|that|this) up)"
    r"(?: (?:to|with) you)?(?: (?:earlier|before|yesterday|just now|so far|last \w+))?"
)
_KNOWN = r"you(?:'ve| have)? (?:know|remember|have|stored|saved|learned|learnt|got)"
_ALL = r"(?:absolutely )?(?:everything|all of it|it all|all|anything)"
_RECORDS = r"(?:memory|memories|data|history|info|information|details|records?|notes?|messages|conversations?|chats?)"
_EVERYTHING = re.compile(
    rf"(?:about )?(?:{_ALL}(?: that)?(?: {_TOLD}(?: about)?| {_KNOWN})?|what {_KNOWN}"
    rf"|(?:all (?:of )?)?(?:my|your|our|all) (?:entire |whole |chat |personal )?{_RECORDS})(?: (?:about|of|on) me)?"
    r"|(?:all )?about me"
)
_LAST = re.compile(
    rf"(?:about )?(?:that|this|all (?:of )?that|(?:what|everything|that thing|the last thing|that)?(?: ?{_TOLD})"
    r"(?: (?:about )?(?:that|this|it|anything))?"
    r"|(?:my|the|that|this) (?:last|previous|latest) (?:message|thing|bit|part|one|text|line|sentence|comment)"
    rf"(?: {_TOLD})?|(?:that|this) (?:message|part|bit|memory))"
)
_SUBJECT = re.compile(
    rf"(?:(?:about )?(?:{_ALL}|what|whatever|(?:all )?(?:the|that) (?:things?|stuff|part|bit))"
    rf"(?: that)?(?: {_TOLD}| {_KNOWN})?"
    rf"(?: anything)? (?:about|abt|bout|regarding|concerning|on|related to|to do with)"
    rf"|(?:all |any |every )?(?:the |your |my |our |that )?(?:{_RECORDS}|mentions?|references?) (?:of|about|on|to)"
    rf"|(?:that )?{_TOLD}(?: anything)?(?: about| that)?|the fact that) (?P<about>.+)"
)
_THE_THING = re.compile(r"(?:about )?(?:the|that) (?:whole )?(?P<about>(?!whole\b)\w+(?: \w+)?) (?:thing|stuff)")
_FACT = re.compile(
    r"(?:that (?=i\b|i'?m\b|my )|(?=(?:where|who|what|when|why|how (?:much|old|many)) (?:i|my)\b))(?P<about>.+)"
)
_BARE = re.compile(r"(?:about )?(?P<about>.+)")
_ELSEWHERE = re.compile(r"\bfrom\b|\baccount\b|^(?:it|him|her|them|me|you|myself|his|to)\b|^(?:that|this) ")
_REGRET = re.compile(
    r"\b(?:shouldn'?t (?:have|of)|should not have|wish i hadn'?t|regret) (?:said|told|tell|shar|mention)"
)
_FILLER = re.compile(FILLER)
_FORETELLS = re.compile(r"\b(?:will|would) (?:you|u) $")
_ABSTRACT = re.compile(r"\b(?:life|feelings|needs|problems|dreams|existence|past|rest|world|future|question|advice)\b")
_ABOUT_SAYING = re.compile(r"\b(?:said|say|told|tell|shar\w+|mention\w*|mean|meant|that|this|mind)\b")

_CLAUSE_START = r"(?:(?:por favor|bitte|s'il te pla[iî]t|请你?|麻烦你?|帮我),? ?)*"
_CLAUSE_END = r"(?:,? ?(?:por favor|bitte|s'il te pla[iî]t|吧|好吗))*"
_FOREIGN = {
    "forget_subject": (
        r"(?:olvida|borra|elimina) (?:todo )?"
        r"(?:lo que (?:te )?(?:dije|conté|he dicho) (?:sobre|de|acerca de)|lo de) (.+)",
        r"(?:vergiss|lösche?)(?: bitte)?(?: alles)?,? was ich (?:dir )?über (.+) (?:gesagt|erzählt) habe?",
        r"(?:vergiss|lösche?)(?: bitte)? alles über (.+)",
        r"(?:oublie|efface|supprime)z? (?:tout )?ce que (?:j'ai|je t'ai) dit (?:sur|à propos de|de) (.+)",
        r"(?:忘掉|忘记|忘了|删除|删掉)(?:我说的|我说过的)?关于(.+?)(?:的事情?|的一切|的内容|的话)?",
        r"把(?:关于)?(.+?)的(?:事情?|内容)(?:忘掉|忘了|删掉|删除)",
    ),
    "forget_everything": (
        r"(?:olvida|olvídalo|borra|bórralo|elimina) todo(?: lo que sabes)?(?: (?:de|sobre) mí)?",
        r"(?:vergiss|lösche?)(?: bitte)? alles(?: über mich|,? was du über mich weißt)?",
        r"(?:oublie|efface|supprime)z? tout(?: ce que tu sais)?(?: (?:de|sur) moi)?",
        r"(?:忘掉|忘记|删除|删掉|清除)(?:关于我的)?(?:一切|所有|全部)(?:的?(?:记忆|事情?|内容))?",
    ),
    "forget_last": (
        r"(?:olvida|borra|elimina) (?:eso|esto|lo que (?:te )?(?:dije|acabo de decir))",
        r"(?:vergiss|lösche?)(?: bitte)?(?: das|,? was ich (?:gerade |eben )?gesagt habe?)",
        r"(?:oublie|efface|supprime)z? (?:ça|cela|ce que (?:je viens de dire|j'ai dit))",
        r"(?:忘掉|忘记|忘了|删除|删掉)我?(?:刚才|刚刚)(?:说的话?|的话|那句话?)|(?:忘掉|删掉|删除)(?:这个|那个)",
    ),
}
_FOREIGN_PATTERNS = [
    (action, re.compile(f"{_CLAUSE_START}(?:{wording}){_CLAUSE_END}"))
    for action in ("forget_everything", "forget_last", "forget_subject")
    for wording in _FOREIGN[action]
]


def request_to_forget(text: str, parts: Sequence[Clause]) -> MemoryRequest | None:
    for place, clause in enumerate(parts):
        if clause.disowned:
            continue
        alone = all(
            _FILLER.fullmatch(f"{other.folded} ") or _REGRET.search(other.folded)
            for other in parts
            if other is not clause
        )
        request = _english(text, clause, alone=alone) or _foreign(text, clause)
        if request and request.action == "forget_last" and (told := _just_told(text, parts[:place])):
            return MemoryRequest(action="forget_subject", about=told)
        if request:
            return request
    return None


def _just_told(text: str, earlier: Sequence[Clause]) -> str | None:
    """In "I did X. Forget that", "that" is X, and the message before it must be left alone."""
    for clause in earlier:
        if regretted := _REGRETTED.search(clause.folded):
            return text[clause.start + regretted.start("about") : clause.end]
        telling = re.match(r"(?:i|my)\b", clause.folded) and not _ABOUT_SAYING.search(clause.folded)
        if telling and len(set(content_words(clause.folded)) - EVERYDAY_WORDS) >= 2:
            return text[clause.start : clause.end]
    return None


def _english(text: str, clause: Clause, *, alone: bool) -> MemoryRequest | None:
    if _UNWANTED.fullmatch(clause.folded):
        return MemoryRequest(action="forget_last")
    command = _COMMAND.fullmatch(clause.folded)
    # "Drop it" and "take that" have other meanings, so these verbs need a memory for their object.
    if not command or (command["discard"] and not (command["store"] or _is_what_was_told(command["object"]))):
        return None
    addressed = is_polite(f"{command['lead']} {command['trailer']}") or bool(command["store"])
    if not addressed and not _is_imperative(command):
        return None
    # "Will you forget that?" is as likely a worry as a request.
    worried = command["forget"] == "forget" and "please" not in clause.folded and _FORETELLS.search(command["lead"])
    if worried and not _SUBJECT.fullmatch(command["object"]):
        return None
    target, start = command["object"], clause.start + command.start("object")
    if _EVERYTHING.fullmatch(target) and "just" not in target:
        return MemoryRequest(action="forget_everything")
    # A bare "forget it" means "never mind", so it needs a "could you" or the like before it.
    means_it = (
        command["store"] or command["refuse"] or (addressed and (command["delete"] or is_polite(command["lead"])))
    )
    erases = command["delete"] == "unsave" or (
        alone and not clause.asks and re.match("delet|eras", command["delete"] or "")
    )
    if _LAST.fullmatch(target) or (target == "it" and (means_it or erases)):
        return MemoryRequest(action="forget_last")
    found = _SUBJECT.fullmatch(target) or _FACT.fullmatch(target)
    if not found and (alone or addressed):
        found = _THE_THING.fullmatch(target)
    if not found and _names_a_memory(command, text[start : start + len(target)], addressed=addressed, alone=alone):
        found = _BARE.fullmatch(target)
    if not found:
        return None
    return MemoryRequest(action="forget_subject", about=text[start + found.start("about") : start + found.end("about")])


def _is_what_was_told(target: str) -> bool:
    return _SUBJECT.fullmatch(target) is not None and re.search(f"{_TOLD}|{_KNOWN}", target) is not None


def _is_imperative(command: re.Match[str]) -> bool:
    """People drop the "I": "don't remember that" and "forgot what I said" are about themselves."""
    if command["refuse"]:
        return "want" in command["refuse"] or (
            command["keep"] != "remember" and not command["refuse"].startswith(("not", "did"))
        )
    return not (command["forget"] or command["delete"] or "").endswith(("ing", "got"))


def _names_a_memory(command: re.Match[str], target: str, *, addressed: bool, alone: bool) -> bool:
    """Neither "forget the diet, I'm having cake" nor "remove my ex from my life" names one."""
    target = target.removeprefix("about ")
    if command["store"]:
        return True
    if (
        _ELSEWHERE.search(fold(target))
        or (command["refuse"] and "want" not in command["refuse"])
        or len(target.split()) > 6
    ):
        return False
    if command["delete"] and not re.match("delet|eras", command["delete"]):
        return addressed and fold(target).startswith("my ") and has_any(target, STATED_ATTRIBUTES)
    definite = fold(target).startswith(("my ", "the ")) or target[0].isupper()
    if addressed:
        return definite or command["object"].startswith("about ")
    return definite and alone and "," not in target and not _ABSTRACT.search(fold(target))


def _foreign(text: str, clause: Clause) -> MemoryRequest | None:
    for action, pattern in _FOREIGN_PATTERNS:
        if found := pattern.fullmatch(clause.folded):
            about = text[clause.start + found.start(1) : clause.start + found.end(1)] if pattern.groups else None
            return MemoryRequest.model_validate({"action": action, "about": about})
    return None
