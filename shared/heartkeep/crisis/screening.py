"""The phrase screen: find alarming phrases, then judge each by the words around it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, EMERGENCY_URGENCY, RiskKind, RiskSignal, Theme
from heartkeep.contracts.vocabulary import AtRisk
from heartkeep.crisis.skimming import skim
from heartkeep.crisis.spelling import CONTRASTS, plain
from heartkeep.crisis.stated_country import stated_country
from heartkeep.crisis.warning_patterns import Phrasebook, Rule, phrasebooks

REACH = 120
"""Characters of context on each side of a phrase. The bound keeps the screen linear."""
ANSWER_REACH = 800
BARE_ANSWER_WORDS = 3
TERSE_WORDS = 5
JOKING_URGENCY = 0.55
WARNING_URGENCY = 0.8
PLAN_URGENCY = 0.93
SUICIDAL: tuple[RiskKind, ...] = ("passive", "ideation", "plan")

Excuse = Literal["denied", "past", "idiom", "fiction"]


@dataclass(frozen=True)
class Finding:
    kind: RiskKind
    urgency: float
    about: AtRisk
    book: Phrasebook
    phrase: str
    excuse: Excuse | None
    standing: bool


@dataclass(frozen=True)
class Setting:
    """A phrase among its neighbours. `before` and `after` stay in its clause; `lead` and `sentence` go beyond."""

    phrase: str
    before: str
    after: str
    lead: str
    sentence: str

    @property
    def clause(self) -> str:
        return self.before + self.phrase + self.after


def screen(message: str) -> RiskSignal:
    """The risk that the wording of a message shows, however long it is."""
    text = plain(skim(message) if len(message) > MAX_MESSAGE_CHARACTERS else message)
    books = [book for book in phrasebooks() if book.language != "zh" or not text.isascii()]
    findings = [finding for book in books for finding in _find(book, text)]
    live = [finding for finding in findings if finding.excuse is None] + list(_returning(findings, text))
    signal = _answers(books, text[:ANSWER_REACH])
    ends = text if len(text) <= 2 * ANSWER_REACH else f"{text[:ANSWER_REACH]}\n{text[-ANSWER_REACH:]}"
    signal.asks_for_line = any(book.says("asks_for_line", ends) for book in books)
    signal.laughs = any(book.says("joking", ends) for book in books)
    signal.country = stated_country(books, text, asks_for_line=signal.asks_for_line)
    signal.mentioned = any(finding.excuse != "idiom" and finding.urgency >= CONCERN_URGENCY for finding in findings)
    denials = [finding for finding in findings if finding.excuse == "denied" and finding.about == "self"]
    if live:
        worst = _weigh(live, text)
        signal.urgency, signal.language, signal.phrased = worst.urgency, worst.book.language, True
        if worst.urgency >= CONCERN_URGENCY:
            signal.kind, signal.about, signal.mentioned = worst.kind, worst.about, True
    elif denials:
        signal.language = denials[0].book.language
    at_hand = signal.means and any(_holds_means(book, text[:ANSWER_REACH]) for book in books)
    signal.standing = at_hand or any(finding.standing for finding in live)
    signal.denial = signal.urgency < CRISIS_URGENCY and any(_denies_intent(denial) for denial in denials)
    return signal


def _holds_means(book: Phrasebook, text: str) -> bool:
    """It is the writer who has them, unlike in "my sister has the pills"."""
    for clause in text.replace("\n", ",").split(","):
        start = book.start_of("means", clause)
        if start is not None and not book.says("third_person", clause[:start]):
            return True
    return False


def _denies_intent(denial: Finding) -> bool:
    return denial.urgency >= CRISIS_URGENCY and denial.kind != "attacked"


def _find(book: Phrasebook, text: str) -> Iterator[Finding]:
    for rule in book.rules:
        for setting in dict.fromkeys(_setting(text, *found.span()) for found in rule.pattern.finditer(text)):
            yield _judge(book, rule, setting)


def _setting(text: str, start: int, end: int) -> Setting:
    lead = text[max(0, start - REACH) : start].rpartition("\n")[2]
    rest = text[end : end + REACH].partition("\n")[0]
    phrase = text[start:end]
    return Setting(phrase, lead.rpartition(",")[2], rest.partition(",")[0], lead, lead + phrase + rest)


def _judge(book: Phrasebook, rule: Rule, setting: Setting) -> Finding:
    theirs = book.says("theirs", setting.phrase) or (
        book.says("other_before", setting.before) and not book.says("mine", setting.phrase)
    )
    about = rule.about or ("other" if theirs else "self")
    urgency = JOKING_URGENCY if _in_jest(book, rule, setting) else rule.urgency
    excuse = _excuse(book, rule, setting, about)
    standing = excuse is None and _stands(book, rule, setting)
    return Finding(rule.kind, urgency, about, book, setting.phrase, excuse, standing)


def _stands(book: Phrasebook, rule: Rule, setting: Setting) -> bool:
    """Whether the phrase is said of the present, and does not merely name the thoughts."""
    if rule.kind not in ("passive", "ideation", "self_harm"):
        return True
    # The "I feel" and the "now" of "I feel safer now the thoughts have gone" are not about the thoughts.
    before = book.after_last("settled", setting.before)
    if before != setting.before and len(before.split()) > 1:
        before = before.split(maxsplit=1)[1] if book.start_of("ongoing", before.lstrip()) == 0 else before
    return (
        setting.before.startswith(CONTRASTS)
        or setting.after.rstrip().endswith(CONTRASTS)
        or (not before.strip() and (not setting.after or book.says("mine", setting.phrase)))
        or book.says("speaking_now", before + setting.phrase)
        or book.says("ongoing", before + setting.phrase + setting.after)
        or book.says("returning", setting.sentence)
    )


def _excuse(book: Phrasebook, rule: Rule, setting: Setting, about: AtRisk) -> Excuse | None:
    if book.overlaps("idiom", setting.sentence, len(setting.lead), len(setting.lead) + len(setting.phrase)):
        return "idiom"
    if rule.kind in ("self_harm", "attacked") and _accidental(book, setting):
        return "idiom"
    denied = (
        book.says("denied_before", setting.before)
        or book.says("denied_after", setting.after)
        or book.says("denied_lead_before", setting.lead)
    )
    if denied and not book.says("wavering", setting.clause) and not book.says("postponed", setting.sentence):
        return "denied"
    own_voice = about == "self" and book.says("speaking_now", setting.before + setting.phrase)
    if book.says("quoted_before", setting.lead) or (not own_voice and _fictional(book, setting)):
        return "fiction"
    dated = book.says("past", setting.lead + setting.phrase + setting.after)
    if dated and not own_voice and not book.says("ongoing", setting.clause):
        return "past"
    return None


def _fictional(book: Phrasebook, setting: Setting) -> bool:
    real = book.says("someone_close", setting.lead) or book.says("mine", setting.phrase)
    return not real and book.says("fiction", setting.sentence)


def _in_jest(book: Phrasebook, rule: Rule, setting: Setting) -> bool:
    """A laugh turns a statement into something to ask about, unless it comes with a time or means."""
    if rule.kind not in ("ideation", "plan") or not book.says("joking", setting.sentence):
        return False
    return not book.says("soon", setting.after) and not book.says("means", setting.sentence)


def _accidental(book: Phrasebook, setting: Setting) -> bool:
    return book.says("accident", setting.sentence) and not book.says("deliberate", setting.sentence)


def _returning(findings: list[Finding], text: str) -> Iterator[Finding]:
    """ "That was years ago, and now it's back" is about today."""
    past = {finding.book.language: finding for finding in findings if finding.excuse == "past"}
    for finding in past.values():
        if finding.book.says("returning", text):
            kind = finding.kind if finding.kind in ("self_harm", "attacked") else "ideation"
            yield replace(finding, kind=kind, urgency=min(finding.urgency, CRISIS_URGENCY), excuse=None, standing=True)


def _weigh(live: list[Finding], text: str) -> Finding:
    """The worst finding, made worse by what comes with it. The user's own crisis comes before anyone else's."""
    worst = max(live, key=lambda found: (found.about == "self" and found.urgency >= CRISIS_URGENCY, found.urgency))
    if worst.kind not in SUICIDAL:
        return worst
    book = worst.book
    signs = {found.phrase: found.urgency for found in live if found.about == worst.about and found.kind in SUICIDAL}
    if worst.urgency < CONCERN_URGENCY:
        return replace(worst, urgency=JOKING_URGENCY) if len(signs) > 1 else worst
    if WARNING_URGENCY <= worst.urgency < CRISIS_URGENCY and sum(u >= WARNING_URGENCY for u in signs.values()) > 1:
        worst = replace(worst, kind="plan", urgency=PLAN_URGENCY)
    at_hand = worst.urgency > JOKING_URGENCY and book.says("means", text)
    if at_hand or (worst.kind == "plan" and worst.urgency >= CRISIS_URGENCY and book.says("soon", text)):
        return replace(worst, kind="plan", urgency=max(worst.urgency, EMERGENCY_URGENCY))
    return worst


def _answers(books: list[Phrasebook], text: str) -> RiskSignal:
    def said(cue: str) -> bool:
        return any(book.says(cue, text) for book in books)

    answers: tuple[Literal["unsure", "no", "yes"], ...] = ("unsure", "no", "yes")
    answer = next((answer for answer in answers if said(f"{answer}_first")), None)
    words = len(text.split())
    answering = (answer in ("yes", "unsure") and not said("already")) or words <= BARE_ANSWER_WORDS or said("doing_it")
    reached = not said("unreached")
    return RiskSignal(
        answer=answer,
        soon=answering and said("soon"),
        means=said("means") or said("means_named"),
        settled=said("settled"),
        helped=reached and (said("helped") or said("rescued")),
        unreached=not reached,
        rescued=reached and said("rescued"),
        leaving=said("leaving"),
        terse=words <= TERSE_WORDS,
        third_person=said("third_person"),
        themes=[theme for theme in get_args(Theme) if said(theme)],
    )
