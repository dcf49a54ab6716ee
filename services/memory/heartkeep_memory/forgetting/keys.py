"""What a card or a message is catalogued under.

These are stored. A change to them, to `tokens` or to `fold` needs a migration that empties the catalogue and clears
`catalogued` on every row, or a forget would miss what was entered before.
"""

from collections.abc import Iterator

from heartkeep_memory.forgetting.catalogue import Key
from heartkeep_memory.forgetting.user_texts import Held, HeldCard, Message
from heartkeep_memory.forgetting.word_lookup import tokens
from heartkeep_memory.storage.records import is_digest

WORD, REPLY_WORD = "word", "reply word"
ORIGIN, SOURCE, SUCCESSOR, SUBSTANCE = "origin", "source", "successor", "substance"
LISTS, HAS_REPLY = "lists", "has reply"
SESSION, TOLD_IN, RETELLS = "session", "told in", "retells"
KNOWN_AS, NAME = "known as", "name"

EVERY_ROW: Key = ("row", None)
BRIEFED: Key = ("briefed", None)
PASSING: Key = ("passing", None)
"""A turn with memory off. Every forget reads it, so that its words are never entered."""


def keys_of(held: Held) -> list[Key]:
    if isinstance(held, HeldCard):
        said = [(WORD, token) for token in tokens(held.searched)]
        return [EVERY_ROW, (TOLD_IN, held.session_id), *said, *links_of_card(held)]
    if not held.is_kept:
        return [PASSING]
    said = [(WORD, token) for token in tokens(held.text)] + [(REPLY_WORD, token) for token in tokens(held.reply)]
    return [EVERY_ROW, *[BRIEFED] * held.was_briefed, *said, *links_of_message(held)]


def links_of_card(card: HeldCard) -> Iterator[Key]:
    yield from ((ORIGIN, origin) for origin in card.origins if origin != card.id)
    yield from ((SOURCE, source) for source in card.derived_from)
    if card.superseded_by:
        yield SUCCESSOR, card.superseded_by
    if not is_digest(card):
        yield SUBSTANCE, card.substance
        if card.kind == "session_summary":
            yield RETELLS, card.session_id
    if person := card.person:
        yield from ((KNOWN_AS, word) for word in card.known_as)
        yield NAME, min(tokens(person.name), default="")


def links_of_message(message: Message) -> Iterator[Key]:
    yield SESSION, message.session_id
    yield from ((LISTS, card_id) for card_id in (*message.used_ids, *message.saved_ids, *message.reply_ids))
    yield from ((HAS_REPLY, card_id) for card_id in message.reply_ids)
    if message.text:
        yield SUBSTANCE, (message.text.lower(), None)
