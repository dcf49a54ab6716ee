"""What falls under a subject that the user names: by its very words, and by meaning."""

from collections.abc import Collection, Mapping, Sequence

from heartkeep.text.sentences import sentence_spans, sentences
from heartkeep.text.words import PRONOUNS, content_words, opening_words
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.forgetting.cutting import Range, occurrences, overlaps, says_something, without
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.matter import Matter
from heartkeep_memory.forgetting.naming import Naming
from heartkeep_memory.forgetting.user_texts import HeldCard
from heartkeep_memory.meanings import overlap, thresholds
from heartkeep_memory.storage.records import is_digest

COMPARED = 600
NEWEST = 1500
OPENING_WORDS = 2
FRAGMENT_WORDS = 1
POINTING_BACK = PRONOUNS | {"it", "its", "它"}


class Subject:
    def __init__(self, about: str, naming: Naming, held: Holdings) -> None:
        self._about = about
        self._naming = naming
        self._held = held
        self._named = {held_id for phrase in naming.literal for held_id in held.saying(phrase)}

    def shortlist(self, nearest: Sequence[str]) -> list[str]:
        """The facts and sentences worth the network's time, likeliest first. `nearest` are cards, from a search."""
        held = self._held
        hinted = [held_id for name in self._naming.hints for held_id in held.saying(name)]
        ids = [one for one in dict.fromkeys([*hinted, *nearest, *held.newest(NEWEST)]) if self._may_be_covered(one)]
        shared = overlap.overlaps(overlap.roots(self._about), [overlap.roots(held.text(one)) for one in ids])
        promise = {one: shared[place] + (not held.is_passage(one)) + 20 / (20 + place) for place, one in enumerate(ids)}
        likeliest = sorted(ids, key=promise.__getitem__, reverse=True)[:COMPARED]
        parts = [part for one in likeliest for part in self._parts(one)]
        return list(dict.fromkeys(filter(says_something, parts)))[:COMPARED]

    def matter(self, covers: Mapping[str, float]) -> Matter:
        """`covers` is the network's verdict on each text of the shortlist."""
        held, naming = self._held, self._naming
        covered = {text for text, chance in covers.items() if chance >= self._needed(text)}
        facts = {
            card.id for text in covered for card in held.worded_with(text) if not card.is_passage and card.text == text
        }
        facts = {one for one in facts if self._may_be_covered(one)} | naming.theirs
        facts |= {held_id for held_id in self._named if self._is_about_it(held.cards.get(held_id))}
        facts |= {card.id for one in self._named for card in held.drawn_from(one) if self._is_named_in(card, one)}
        passages = {held_id for held_id in self._named if held.is_passage(held_id)}
        passages |= {one for text in covered for one in held.saying(text) if held.is_passage(one)}
        passages |= {one for fact in facts for one, _, _ in held.cards[fact].spans if held.is_passage(one)}
        cuts = {one: self._stretches(one, facts, covered) for one in passages}
        return Matter(frozenset(facts), {one: found for one, found in cuts.items() if found}, naming.literal)

    def _is_in(self, text: str) -> bool:
        return any(occurrences(phrase, text) for phrase in self._naming.literal)

    def _is_about_it(self, card: HeldCard | None) -> bool:
        """A fact that names it only in borrowed words loses just those, unless its own words point back at them."""
        if card is None or card.is_passage:
            return False
        quote = card.quote or ""
        is_borrowed = self._is_in(card.lead) and not self._is_in(quote)
        return not is_borrowed or _goes_on(quote, True) or len(content_words(quote)) <= FRAGMENT_WORDS

    def _is_named_in(self, fact: HeldCard, message_id: str) -> bool:
        """A repeat of a fact may put it in other words than its card does. Or it is the speaker who is named."""
        text = self._held.text(message_id)
        return not self._is_in(text) or any(self._is_in(text[slice(*span)]) for span in fact.ranges_in(message_id))

    def _needed(self, text: str) -> float:
        is_hinted = not self._naming.namesakes and any(occurrences(name, text) for name in self._naming.hints)
        return thresholds.FORGETS_IF_NAMED if is_hinted else thresholds.FORGETS

    def _may_be_covered(self, held_id: str) -> bool:
        card = self._held.cards.get(held_id)
        return card is None or not (
            is_digest(card) or card.attribute in BOUNDARIES or held_id in self._naming.namesakes
        )

    def _parts(self, held_id: str) -> list[str]:
        text = self._held.text(held_id)
        return sentences(text) if self._held.is_passage(held_id) else [text]

    def _stretches(self, message_id: str, doomed: Collection[str], covered: Collection[str]) -> list[Range]:
        """Each sentence about the subject, and those straight after it that go on about it.

        Of one that states a fact about it, the fact's own span is enough, unless the rest names it too.
        """
        text, drawn = self._held.text(message_id), self._held.drawn_from(message_id)
        if message_id in self._named and not self._is_in(text):
            return [(0, len(text))]  # It is the speaker or the theme that is named.
        stated = [span for card in drawn if card.id in doomed for span in card.ranges_in(message_id)]
        others = [span for card in drawn if card.id not in doomed for span in card.ranges_in(message_id)]
        named = [place for phrase in self._naming.literal for place in occurrences(phrase, text)]
        found: list[Range] = []
        running = False
        for sentence in sentence_spans(text):
            said = text[slice(*sentence)]
            if any(overlaps(rest, named) for rest in without([sentence], stated)):
                running = goes = True
            elif overlaps(sentence, stated):
                running, goes = True, False
            else:
                goes_on = running and _goes_on(said, bool(found))
                running = goes = not overlaps(sentence, others) and (said in covered or goes_on)
            found += [sentence] * goes
        return found


def _goes_on(sentence: str, after_a_story: bool) -> bool:
    """In doubt it stays: what is left can be seen and deleted. A figure straight after a story belongs to it."""
    gives_a_figure = after_a_story and any(map(str.isdigit, sentence))
    return gives_a_figure or not POINTING_BACK.isdisjoint(opening_words(sentence, OPENING_WORDS))
