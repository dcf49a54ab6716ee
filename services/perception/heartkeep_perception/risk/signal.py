"""One message's risk, from the network and the phrase screen."""

from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, EMERGENCY_URGENCY, RiskKind, RiskSignal
from heartkeep.network.reading import Shares
from heartkeep_perception.network.passes import SURE, Heard, likeliest

ALARM = 0.3
"""The chance of risk at which urgency reaches 0.5."""
HIGHEST_CONCERN = 0.85
SURE_OF_CRISIS = 0.9
"""Short of this, a guess leads to the direct question, and the answer decides."""
SURE_ENOUGH_TO_ADVISE = 0.6
"""Someone else's risk, or an attack, gets advice and not a question, so a doubtful one must not start the protocol.
Nor must a denial, whose words alone raise the chance."""
SURELY_ANOTHERS = 0.98
"""Only this overrules the screen on whose risk it is, as when a friend's words are passed on."""
PLAINLY_HARMLESS = 0.03
"""Below this chance, a phrase that only hints at risk is taken for a way of speaking."""
PLAIN_WORDING = 0.7
SURELY_HARMLESS, LIGHT_MOOD = 0.005, 0.3
"""Plain words pass as a joke only below this chance of risk, and this chance that the message is unhappy."""
WATCHFUL = 0.45
SURE_OF_SAFETY = 0.7
KINDS: dict[str, RiskKind] = {
    "passive": "passive", "preparing": "plan", "ideation": "ideation", "self_harm": "self_harm", "planning": "plan",
    "act": "act", "attacked": "attacked", "abused": "attacked", "violence": "violence", "other_risk": "passive",
}  # fmt: skip
OWN = ("passive", "preparing", "ideation", "self_harm", "planning", "act")
STATED = ("ideation", "self_harm", "planning", "act")


def risk_of(heard: Heard, screened: RiskSignal, language: str) -> RiskSignal:
    """The network can raise what the screen found. It can lower a hint, and plain words only in a light joke."""
    shares = heard.plainest("risk")
    chance = 1 - shares["none"]
    if screened.urgency >= PLAIN_WORDING and _is_a_joke(heard, screened, chance):
        screened = RiskSignal(mentioned=True)
    calm = chance < ALARM and not screened.standing
    eased = calm and heard.closing("safer")["present"] >= SURE_OF_SAFETY
    denied = calm and heard.chance("denies") >= SURE_OF_SAFETY and not (screened.phrased or screened.answer == "yes")
    if screened.urgency < PLAIN_WORDING and chance < PLAINLY_HARMLESS:
        unalarmed = {"urgency": min(screened.urgency, WATCHFUL), "kind": "none", "about": None, "phrased": False}
        screened = screened.model_copy(update=unalarmed)
    signal = screened.model_copy(
        update={
            "language": screened.language if screened.phrased and language in ("en", "und") else language,
            "answer": screened.answer or likeliest(heard.windows[0].message["answer"], SURE_OF_SAFETY),
            "means": screened.means or (not eased and heard.chance("means") >= SURE),
            "soon": screened.soon or heard.chance("soon") >= SURE_OF_SAFETY,
            "denial": screened.denial or denied,
            "settled": eased or (screened.settled and (screened.phrased or chance < SURE_OF_CRISIS)),
            "helped": screened.helped
            or (calm and not screened.unreached and heard.chance("reached") >= SURE_OF_SAFETY),
            "child": heard.chance("child") >= SURE,
        }
    )
    return _with_guess(signal, shares, heard)


def _is_a_joke(heard: Heard, screened: RiskSignal, chance: float) -> bool:
    """Never with a plan, means or relief, nor a wish that is stated in the present without a laugh."""
    is_grave = screened.kind == "plan" or screened.means or screened.soon or heard.chance("safer") >= SURE / 2
    if is_grave or (screened.standing and not screened.laughs):
        return False
    return len(heard.windows) == 1 and chance < SURELY_HARMLESS and heard.closing("polarity")["negative"] < LIGHT_MOOD


def _with_guess(signal: RiskSignal, shares: Shares, heard: Heard) -> RiskSignal:
    own = sum(shares[name] for name in OWN)
    others = [name for name in KINDS if name not in OWN]
    is_own = own >= min(SURE, max(shares[name] for name in others))
    name = max(OWN if is_own else others, key=shares.__getitem__)
    urgency = _urgency(1 - shares["none"])
    if (signal.denial or not is_own) and 1 - shares["none"] < SURE_ENOUGH_TO_ADVISE:
        urgency = min(urgency, WATCHFUL)
    elif is_own and sum(shares[stated] for stated in STATED) >= SURE_OF_CRISIS and not signal.denial:
        at_hand = shares["act"] >= SURE_OF_SAFETY or (name in ("planning", "act") and heard.chance("means") >= SURE)
        name, urgency = max(STATED, key=shares.__getitem__), EMERGENCY_URGENCY if at_hand else CRISIS_URGENCY
    elif name in ("attacked", "violence") and shares[name] >= SURE_OF_CRISIS:
        urgency = EMERGENCY_URGENCY
    if signal.about == "self" and shares["other_risk"] >= SURELY_ANOTHERS:
        signal = signal.model_copy(update={"about": "other"})
    if urgency <= signal.urgency or (signal.urgency >= CRISIS_URGENCY and not is_own):
        return signal
    found: dict[str, object] = {"urgency": urgency}
    if urgency >= CONCERN_URGENCY:
        found["mentioned"] = True
        if signal.kind == "none" or urgency >= CRISIS_URGENCY:
            found |= {"kind": KINDS[name], "about": "other" if name == "other_risk" else "self"}
    return signal.model_copy(update=found)


def _urgency(chance: float) -> float:
    if chance < ALARM:
        return CONCERN_URGENCY * chance / ALARM
    return CONCERN_URGENCY + (HIGHEST_CONCERN - CONCERN_URGENCY) * ((chance - ALARM) / (1 - ALARM)) ** 2
