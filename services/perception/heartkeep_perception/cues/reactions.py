"""How a message answers the last reply: a yes or no, a verdict on it, or news that a trouble is over."""

import re
from collections.abc import Sequence
from typing import Literal

from heartkeep.text.statements import Clause
from heartkeep.text.words import any_of, fold, listed
from heartkeep_perception.cues.clause_values import NEGATION

_YES = listed("""
    yes yeah yep yup yea ya y sure ok okay absolutely definitely of_course correct confirm confirmed i_confirm i'm_sure
    im_sure i_am_sure go_ahead do_it please_do go_for_it sí si claro vale ja jawohl genau oui ouais d'accord
    是 是的 对 对的 好 好的 确定 确认 嗯 可以
""")
_NO = listed("""
    no nope nah n not_really not_now not_yet cancel stop never_mind nevermind don't dont do_not please_don't keep_it
    absolutely_not definitely_not of_course_not wait nein non 不 不是 不要 不用 没有 取消 算了
""")
_COURTESY = r"(?: (?:please|thanks|thank you|i am|i do|i'?m sure|do it|go ahead|por favor|bitte|danke|merci|gracias))*"
_ANSWER = re.compile(
    rf"\W*(?:(?:um+|uh|hmm+|oh|well|actually)\W+)?(?:(?P<no>{any_of(_NO)})|(?P<yes>{any_of(_YES)})){_COURTESY}"
    r"(?= *(?:$|[^\w\s'?？]))"
)
_ANSWER_RUNS_ON = re.compile(
    r"(?:(?P<yes>yes|yeah|yep|yup)|(?P<no>nope|nah|no(?= (?:i|im|it|its|don'?t|do not|not|keep|wait|please)\b))) "
)
_SECOND_THOUGHTS = re.compile(r"\b(?:but|wait|no|not|don'?t|actually|except)\b")

_VERY = r"(?:(?:really|very|so|actually|super|definitely|honestly|does|did|has|have|been|a|quite|truly) ){0,3}"
_OUR_REPLY = r"\b(?:that|this|you|your \w+|talking(?: to you| about it)?)"
_NO_ADVICE = re.compile(
    r"\b(?:don'?t|do not|didn'?t|not) (?:really )?(?:want|need|ask for|asking for|looking for|give me)"
    r" (?:any |your |more )?"
    r"(?:advice|solutions?|suggestions?|tips|fixing)|\bno (?:more )?(?:advice|solutions|tips)\b(?! (?:has|from|works))"
    r"|\b(?:stop|quit) (?:giving (?:me )?(?:advice|tips)|trying to (?:fix|solve)|telling me (?:what|how) to|lecturing)"
    r"|^(?:please )?(?:don'?t|do not) (?:tell me what to do|lecture me|try to fix)"
    r"|\benough (?:with the )?(?:advice|tips)"
    r"|\bjust (?:want|need)(?:ed)? (?:to vent|you to listen|to be heard)|^(?:please |can you |could you )*just listen\b"
)
_DID_NOT_HELP = re.compile(
    rf"{_OUR_REPLY}(?:'?s|'?re| is| are| was)? {_VERY}"
    r"(?:not|isn'?t|aren'?t|wasn'?t|doesn'?t|didn'?t|does not|did not|won'?t) "
    rf"{_VERY}(?:help|helping|helpful|useful|listening|what i (?:meant|need|asked))\b|^not {_VERY}help(?:ful|ing)\b"
    rf"|{_OUR_REPLY}(?:'?s| is| was) {_VERY}(?:useless|unhelpful|no help|patroni[sz]ing|condescending)"
    r"|\byou (?:just )?(?:don'?t|do not) (?:get it|understand)"
    r"|\b(?:that|you)(?:'re)? (?:just )?ma(?:de|kes?|king) (?:it|me feel) worse"
    r"|\bdon'?t think (?:that|this)(?:'?s| is| will| would)? help"
    r"|no (?:me )?ayuda|hilft (?:mir )?nicht|ne m'aide pas|没有?帮助"
)
_HELPED = re.compile(
    rf"{_OUR_REPLY}(?:'?ve)? {_VERY}"
    r"(?:help(?:s|ed)|(?<=does )help|(?<=did )help|makes? (?:a lot of )?sense|made me feel better)\b"
    rf"|(?:{_OUR_REPLY}(?:'?s|'?ve|'?re| is| was| are| were| sounds(?: like)?)? |^){_VERY}"
    r"(?:helpful|(?:good|great) (?:idea|advice|point|suggestion|tip)|(?:big|great) help)\b"
    r"|\bi (?:do )?feel (?:a (?:bit|little|lot) |much |so much )?(?:better|calmer)(?: now| already|$)"
    r"|\bneeded to hear\b"
    r"|eso (?:me )?ayuda|das hilft|ça m'aide|很有帮助"
)
_RESOLVED = re.compile(
    r"\bwent (?:(?:really|very|so|pretty|surprisingly) )?(?:well|great|fine|okay|ok|better than)\b"
    r"|\b(?:we|and i)(?: have|'ve)?(?: finally)? "
    r"(?:made up|reconciled|talked it (?:out|through)|patched things up|cleared the air)"
    r"|\b(?:sorted|worked) (?:it|things|everything) out"
    r"|\b(?:it|everything|things)(?: all)? (?:worked out|turned out (?:fine|ok|well))"
    r"|\b(?:is|it'?s|that'?s|are|been|got) (?:all |finally |now )?(?:resolved|sorted|fixed|settled|behind me)\b"
    r"|\bi(?:'?ve)?(?: finally| just)? (?:passed(?! out| by| away)|aced|nailed"
    r"|got the (?:job|offer|all.clear)|got (?:through|over) (?:it|that|the)|paid (?:it )?off)\b"
    r"|\bi(?:'?m| am) (?:finally )?over (?:him|her|the)\b|\bcame back (?:clear|normal|benign)"
)
_NO_LONGER_TROUBLED = re.compile(
    r"\b(?:not (?:worried|anxious|scared|stressed)\b[\w ]{0,30} any ?more|no longer worried)"
)
_HOPED = re.compile(r"\b(?:hope|hopefully|until|when|once|maybe|would|will|could|might|before)\b")


def plain_answer(text: str) -> Literal["yes", "no"] | None:
    """A yes can confirm erasing everything, so one that is followed by second thoughts is no answer."""
    opening = fold(text[:200]).strip()
    found = _ANSWER.match(opening) or _ANSWER_RUNS_ON.match(opening)
    if not found:
        return None
    if found["no"]:
        return "no"
    rest = opening[found.end() :]
    hedged = _SECOND_THOUGHTS.search(rest[:25])
    only_a_filler = found["yes"] in ("ok", "okay") and len(rest.split()) > 3
    return None if hedged or only_a_filler else "yes"


def feedback(parts: Sequence[Clause]) -> Literal["helped", "did_not_help", "no_advice"] | None:
    own = [clause for clause in parts if not clause.disowned]
    if any(_NO_ADVICE.search(clause.folded, 0, clause.asserted_until) for clause in own):
        return "no_advice"
    if any(_DID_NOT_HELP.search(clause.folded, 0, clause.asserted_until) for clause in own):
        return "did_not_help"
    return "helped" if any(_affirms(_HELPED, clause) for clause in own) else None


def resolves(parts: Sequence[Clause]) -> bool:
    return any(
        _affirms(_RESOLVED, clause) or (clause.asserts(0) and _NO_LONGER_TROUBLED.search(clause.folded))
        for clause in parts
    )


def _affirms(pattern: re.Pattern[str], clause: Clause) -> bool:
    found = pattern.search(clause.folded)
    if not found or not clause.asserts(found.start()):
        return False
    before = clause.folded[: found.start()]
    return not NEGATION.search(before) and not _HOPED.search(before)
