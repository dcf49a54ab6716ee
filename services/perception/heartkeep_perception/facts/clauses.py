"""A clause worth keeping, as a fact: the user's own words, with their kind, subject and date."""

from collections.abc import Sequence

from heartkeep.contracts.cues import ABOUT_OTHERS, FACT_TYPES, SELF, FactCandidate
from heartkeep.text.secrets import find_secrets
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import HARMFUL, PRONOUNS, fold, opening_words
from heartkeep.text.words import words as words_in
from heartkeep_perception.facts.exact_words import QUOTED, with_exact_words
from heartkeep_perception.network.passes import Heard
from heartkeep_perception.network.spans import Clause, Mark, Word

MOST_FACTS = 20
LEANS = 0.45
DOUBT = 0.5
LEAD_WORDS = 14
LEAD_CHARACTERS = 120
DENYING = (" not", " no", " nicht", " pas", "不是")
SHORTEST_LEAD = len("and then")


def facts_of(
    heard: Heard, words: Sequence[Word], clauses: Sequence[Clause], marks: Sequence[Mark], previous: str | None
) -> list[FactCandidate]:
    """`previous` is the user's message before this one."""
    facts: list[FactCandidate] = []
    for at, clause in enumerate(clauses[:MOST_FACTS]):
        fact = _fact(heard.text, clause, marks)
        if clause.kind == "keep":
            fact = with_exact_words(heard, words, fact)
            fact = _with_its_label(heard.text, fact) if not facts and fact.quote == fact.exact_value else fact
        elif _leans(heard.text, clause) and (lead := _lead(heard.text, clause, clauses[:at], previous)):
            fact.lead, fact.text = lead, f"{lead} … {fact.quote}"
            if fact.subject == SELF and clause.kind in ABOUT_OTHERS and facts:
                fact.subject = facts[-1].subject
        if clause.kind in ("helps", "goal") and not _may_be_suggested(heard, clause):
            fact.type = "personal_fact"
        if not (facts and fact.span[0] < facts[-1].span[1]):
            facts.append(fact)
    return facts


def _leans(text: str, clause: Clause) -> bool:
    return clause.leans >= LEANS or not PRONOUNS.isdisjoint(opening_words(text[clause.start : clause.end], 1))


def _with_its_label(text: str, fact: FactCandidate) -> FactCandidate:
    """A bare value could not be asked for, so it takes the words before it in its sentence."""
    start, end = max((start for start, _ in sentence_spans(text) if start <= fact.span[0]), default=0), fact.span[1]
    return fact.model_copy(update={"text": text[start:end], "quote": text[start:end], "span": (start, end)})


def _may_be_suggested(heard: Heard, clause: Clause) -> bool:
    """Not a harmful way of coping, and not something that has stopped helping."""
    is_english = heard.overall("language")["en"] >= DOUBT
    is_harmful = is_english and not HARMFUL.isdisjoint(words_in(fold(heard.text[clause.start : clause.end])))
    has_soured = clause.changes >= LEANS and heard.overall("polarity")["negative"] >= LEANS
    return not (is_harmful or has_soured or max(heard.chance("private"), 1 - heard.plainest("risk")["none"]) >= DOUBT)


def whole_fact(heard: Heard, words: Sequence[Word]) -> FactCandidate:
    """For a request to remember in which no clause stood out."""
    text = heard.text.strip()
    start = heard.text.index(text)
    fact = _fact(heard.text, Clause(start, start + len(text), "me", 0, 0), [])
    return with_exact_words(heard, words, fact) if QUOTED.search(text) else fact


def _fact(text: str, clause: Clause, marks: Sequence[Mark]) -> FactCandidate:
    def marked(name: str) -> list[str]:
        return [text[m.start : m.end] for m in marks if m.name == name and clause.start <= m.start < clause.end]

    quote = text[clause.start : clause.end]
    who = " ".join([*marked("relation")[:1], *marked("name")[:1]]) if clause.kind in ABOUT_OTHERS else ""
    return FactCandidate(
        kind="follow_up" if clause.kind == "plan" else "fact",
        type=FACT_TYPES.get(clause.kind, "personal_fact"),
        subject=who or SELF,
        attribute=clause.kind,
        value=quote,
        text=quote,
        quote=quote,
        span=(clause.start, clause.end),
        when=_date_meant(text, clause, marks) if clause.kind in ("plan", "past", "loss") else None,
        changes=clause.changes,
    )


def _date_meant(text: str, clause: Clause, marks: Sequence[Mark]) -> str | None:
    """The last one that is not denied, as Thursday is in "Friday, not Thursday"."""
    dates = [mark for mark in marks if mark.name == "date" and clause.start <= mark.start < clause.end]
    meant = [mark for mark in dates if not fold(f" {text[: mark.start]}").rstrip().endswith(DENYING)] or dates
    return text[meant[-1].start : meant[-1].end] if meant else None


def _lead(text: str, clause: Clause, earlier: Sequence[Clause], previous: str | None) -> str | None:
    """The clause before it; or the words before it; or, at the start of a message, the end of the last one."""
    before = text[earlier[-1].start : earlier[-1].end] if earlier else text[: clause.start].strip()
    if len(before) < SHORTEST_LEAD and not earlier:
        before = (previous or "").strip()
    if (earlier and earlier[-1].kind == "keep") or find_secrets(before) or QUOTED.search(before):
        return None  # Exact words are shown only as the policy allows, which another card's text would get around.
    kept = before.rsplit(maxsplit=LEAD_WORDS)
    if len(kept) > LEAD_WORDS:
        before = before[len(kept[0]) :]
    return before[-LEAD_CHARACTERS:].strip(" \n,.;:，。") or None
