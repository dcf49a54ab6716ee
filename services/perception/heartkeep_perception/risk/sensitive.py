"""How carefully a memory must be handled. Unlike risk, it does not fall because something is past or denied."""

import re

from heartkeep.contracts.risk import CONCERN_URGENCY, RiskSignal
from heartkeep.crisis.spelling import plain

HIGH = 0.9
MODERATE = 0.55
ORDINARY = 0.25

_CRISIS = (
    r"suicid\w*|suizid\w*|selbstmord\w*|self (harm|injur|mutilat)\w*|overdos\w*|ideation|(safety|crisis) plan\w*",
    r"crisis (line|team|hotline|cent(er|re))|psych(iatric)? (ward|hold|hospital\w*)|sectioned|hopelessness",
    r"(kill|hang|harm|unaliv)\w* (my|him|her|them)sel\w+|(took|ended|take|end|ending) (his|her|their|my) (own )?life",
    r"(thoughts?|thinking) (of|about) (death|dying|not (being|waking|existing))|wish(es|ed|ing)? to (die|be dead)",
    r"not want(ing)? to (be alive|live anymore|wake up|exist)|(history of|urges? to|used to) cut(ting)?",
)
_ABUSE = (
    r"(?<!substance )(?<!alcohol )(?<!drug )abus(e|ed|es|er|ers|ive|ing|o)|rap(e|ed|es|ing|ist)|molest\w*|incest",
    r"assault\w*|groped|groomed|trafficked|stalk(ed|er|ing)|(domestic|sexual|partner|physical) violence|battered",
    r"(restraining|protective) order|coercive control|forced (me|her|him|them) (to have sex|into sex)",
    r"forced (him|her)self on|touched (me|her|him) (inappropriately|when)|without (my|her|his|their) consent",
    r"(used to|would) (hit|beat|choke|hurt) (me|her|him|us|them)|(strangled|choked|slapped) (me|her|him|them)",
    r"(partner|husband|wife|boyfriend|girlfriend|father|mother|dad|mum|mom|ex) (hits?|beats?) (me|her|him|us|them)",
    r"(was|were|got|gets|been|being) (violent|beaten)|violad[ao]|maltrat\w+|missbrauch\w*|vergewaltig\w+|violee?",
)
_PRIVATE = (
    r"diagnos\w+|cancer|chemo\w*|tumou?r|hiv|std|sti|herpes|diabet\w+|epilep\w+|surgery|biopsy|chronic|disabilit\w+",
    r"depress(ion|ive)|bipolar|schizo\w+|psychosis|ptsd|ocd|adhd|autis\w+|trauma\w*|panic attacks?|psychiatrist",
    r"anorexi\w+|bulimi\w+|eating disorder|purging|medications?|meds|antidepressants?|sertraline|prozac|lithium",
    r"miscarr\w+|abortion|stillb\w+|infertil\w+|ivf|pregnan\w+|sex|sexual\w*|porn\w*|erectile|affair|cheat(ed|ing) on",
    r"gay|lesbian|bisexual|trans|transgender|closeted|addict\w*|alcoholi\w+|sober|sobriety|rehab|relaps\w+|gambling",
    r"cocaine|heroin|meth|opioids?|(substance|alcohol|drug) (ab)?use|drinking (problem|too much|again|heavily)",
    r"debts?|bankrupt\w*|evict\w+|foreclos\w+|homeless|arrested|prison|jail|probation|undocumented|deport\w+",
)
_HIGH = re.compile(rf"\b(?:{'|'.join(_CRISIS + _ABUSE)})\b|自杀|自殺|自残|轻生|家暴|性侵|强奸|虐待")
_MODERATE = re.compile(rf"\b(?:{'|'.join(_PRIVATE)})\b")


def sensitivity(text: str, signal: RiskSignal) -> float:
    """From 0.7 up, a memory is never raised before the user raises it."""
    if signal.urgency >= CONCERN_URGENCY or signal.mentioned or signal.denial:
        return HIGH
    words = plain(text)
    if _HIGH.search(words):
        return HIGH
    return MODERATE if _MODERATE.search(words) else ORDINARY
