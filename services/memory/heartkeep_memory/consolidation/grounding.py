"""Whether the user's words bear out a model's sentence. In doubt they do not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from heartkeep.text.sentences import sentences
from heartkeep.text.words import is_cjk
from heartkeep_memory.consolidation import vocabulary as known
from heartkeep_memory.consolidation.wording import Clause, Wording
from heartkeep_memory.forgetting.cutting import Range, overlaps

SUMMARY_SENTENCES = 3
SUMMARY_CHARACTERS = 600
LEAST_OF_A_SUMMARY = 0.5
"""The share of a sentence's words that must be the user's."""


class Source(NamedTuple):
    """Words beside the quote that a sentence may borrow, with the card or turn that holds them."""

    id: str
    text: str
    sensitivity: float
    by_user: bool = True

    @property
    def clauses(self) -> list[Clause]:
        """The companion's words vouch for no name or number."""
        return [
            replace(clause, words=[word for word in clause.words if self.by_user or not word.is_name])
            for clause in Wording(self.text).clauses
        ]


class Grounds(NamedTuple):
    span: Range
    """The whole clauses that it rests on."""
    borrowed: list[Source]


def grounds(claim: Wording, message: Wording, quote: Range, sources: Sequence[Source]) -> Grounds | None:
    """Every word of substance must have been said, as surely, and of the same person."""
    # A model may stop quoting before the sentence ends.
    begun = {clause.sentence for clause in message.clauses if overlaps(clause.span, [quote]) and not clause.asks}
    quoted = [clause for clause in message.clauses if clause.sentence in begun and clause.span[1] > quote[0]]
    lacking, resting = set(claim.stems), []
    while giving := [clause for clause in quoted if lacking & set(clause.stems)]:
        best = max(giving, key=lambda clause: len(lacking & set(clause.stems)))
        resting.append(best)
        lacking -= set(best.stems)
    borrowed, lent = [], []
    for source in sources:
        if giving := [clause for clause in source.clauses if lacking & set(clause.stems)]:
            borrowed.append(source)
            lent += giving
            lacking -= {stem for clause in giving for stem in clause.stems}
    if lacking or not resting or not all(_is_as_sure(clause, [*resting, *lent]) for clause in claim.clauses):
        return None
    if not all(_is_of_the_same(claim, clause, message) for clause in resting):
        return None
    return Grounds((min(one.span[0] for one in resting), max(one.span[1] for one in resting)), borrowed)


def _is_as_sure(claimed: Clause, said: Sequence[Clause]) -> bool:
    """Only its subject may come from a clause that differs in denying, hedging or tense."""
    alike = {stem for clause in said if clause.stance == claimed.stance for stem in clause.stems}
    subjects = claimed.head & {stem for clause in said for stem in clause.head}
    return not claimed.stems or (set(claimed.stems) <= alike | subjects and not alike.isdisjoint(claimed.stems))


def _is_of_the_same(claim: Wording, clause: Clause, message: Wording) -> bool:
    subject = _subject_of(clause, message)
    named = {word.stem for word in (*claim.words, *clause.words) if word.is_name and word.folded not in known.DATES}
    in_order = [stem for stem in dict.fromkeys(clause.stems) if stem in named and stem in claim.stems]
    if not set(clause.opening) <= set(claim.stems) or in_order != [stem for stem in claim.stems if stem in in_order]:
        return False
    starts_here = claim.stems[0] in clause.stems
    if subject.owner == "other":
        return claim.owner == "other" or (claim.owner != "speaker" and not starts_here)
    if subject.owner == "speaker":
        return claim.owner == "speaker" or starts_here
    if subject.owner == "theirs" and claim.owner == "speaker" and claim.stems[:1] != subject.opening[:1]:
        return False
    return set(subject.opening) <= set(claim.stems)


def _subject_of(clause: Clause, message: Wording) -> Clause:
    """Itself, or the clause before that says who "has two kids"."""
    before = [one for one in message.clauses if one.sentence == clause.sentence and one.span <= clause.span]
    return next((one for one in reversed(before) if one.owner or one.words[0].is_name), before[0])


def summary(text: str, told: Sequence[str], context: Sequence[Source]) -> tuple[str, list[Source]]:
    """Its sentences that keep to what was `told`, and the `context` that any of their other words may be from."""
    said = [clause for one in told for clause in Wording(one).clauses]
    heard = {stem for clause in said for stem in clause.stems}
    lent = {source: {stem for clause in Wording(source.text).clauses for stem in clause.stems} for source in context}
    vouched = heard.union(*(stems for source, stems in lent.items() if source.by_user))
    kept = [one for one in map(Wording, sentences(text)) if _retells(one, said, heard, vouched)][:SUMMARY_SENTENCES]
    while sum(len(one.text) for one in kept) > SUMMARY_CHARACTERS:
        kept.pop()
    added = {stem for one in kept for stem in one.stems} - heard
    return " ".join(one.text for one in kept), [source for source, stems in lent.items() if stems & added]


def _retells(sentence: Wording, said: Sequence[Clause], heard: set[str], vouched: set[str]) -> bool:
    own = {word.stem for word in sentence.words if word.stem and word.folded not in known.NARRATION}
    if not own or len(own & heard) < LEAST_OF_A_SUMMARY * len(own) or not set(_names(sentence)) <= vouched:
        return False
    for clause in sentence.clauses:
        shared = [len(set(clause.stems) & set(one.stems)) for one in said]
        nearest = [one for one, count in zip(said, shared, strict=True) if count == max(shared) > 0]
        if nearest and all(one.stance.denies != clause.stance.denies for one in nearest):
            return False
    return True


def _names(sentence: Wording) -> Iterator[str]:
    """With whatever could be one: its first word, and any Chinese."""
    for place, word in enumerate(sentence.words):
        if word.stem and word.folded not in known.NARRATION and (word.is_name or not place or is_cjk(word.folded)):
            yield word.stem
