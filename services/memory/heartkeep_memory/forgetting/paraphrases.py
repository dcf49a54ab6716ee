"""What a model wrote cannot be cut, since its words are not the user's. It goes as soon as anything behind it does."""

from heartkeep.contracts.cues import SELF
from heartkeep_memory.forgetting.cutting import occurrences, says_something
from heartkeep_memory.forgetting.matter import Matter
from heartkeep_memory.forgetting.removal_plan import Removal
from heartkeep_memory.forgetting.user_texts import HeldCard
from heartkeep_memory.storage.records import is_digest


def drop_paraphrases(removal: Removal, matter: Matter) -> None:
    """A fact falls back to the user's words that are left, and a summary to its topics."""
    while falling := _falling(removal, matter):
        for card in falling:
            removal.unworded.add(card.id)
            if not is_digest(card):
                _quote_again(removal, card)


def _falling(removal: Removal, matter: Matter) -> list[HeldCard]:
    held, retired = removal.held, removal.gone | set(filter(None, [removal.reworded]))
    touched = retired | removal.texts.keys() | removal.unworded
    touched |= {card_id for card_id, change in removal.facts.items() if "text" in change}
    touched |= {origin for card_id in held.cards.among(retired) for origin in held.cards[card_id].origins}
    behind = [
        *filter(None, map(held.cards.get, touched)),
        *(card for source in touched for card in held.drawn_from(source)),
        *(card for source in touched | removal.replies.keys() for card in held.derived_from(source)),
        *(card for name in matter.named_as for card in held.worded_with(name) if is_digest(card)),
    ]
    falling = {card.id: card for card in behind if card.consolidated}
    return sorted(card for card in falling.values() if card.id not in retired and card.id not in removal.unworded)


def _quote_again(removal: Removal, card: HeldCard) -> None:
    before = [removal.held.text(source)[start:end] for source, start, end in card.spans]
    left = [removal.text(source)[start:end].strip() for source, start, end in removal.spans(card)]
    quotes = list(dict.fromkeys(filter(says_something, left)))
    if not quotes:
        removal.gone.add(card.id)
        return
    text = " … ".join(quotes)
    change = removal.facts.setdefault(card.id, {})
    change |= {"text": text, "quote": quotes[0], "value": quotes[0], "derived_from": []}
    if card.subject != SELF and not all(occurrences(word, text) for word in (card.subject or "").split()):
        change["subject"] = None
    if left != [one.strip() for one in before]:
        change["event_date"] = None
