"""The forgotten words in what answered or retold them: replies, imported summaries, and questions."""

from collections.abc import Collection

from heartkeep.text.traces import traces
from heartkeep.text.words import content_words, fold
from heartkeep_memory.forgetting.cutting import cut, occurrences, says_something, sentences_with, tidied
from heartkeep_memory.forgetting.matter import Matter
from heartkeep_memory.forgetting.names_and_numbers import IsOrdinary, marks_in
from heartkeep_memory.forgetting.removal_plan import Removal
from heartkeep_memory.forgetting.user_texts import HeldCard, Message
from heartkeep_memory.storage.records import WORKING_TURNS


def silence_echoes(removal: Removal, matter: Matter, is_ordinary: IsOrdinary) -> None:
    taken, kept = "\n".join(dict.fromkeys(removal.words)), matter.kept
    marks = marks_in(taken, is_ordinary).union(
        *(marks_in(name, is_ordinary, named=True) for name in (*removal.values, *matter.named_as))
    )
    telltales = (traces(taken) | marks) - traces(kept) | set(map(fold, removal.values))
    changed = removal.gone | removal.texts.keys()
    _in_summaries(removal, changed, telltales)
    _in_linked_turns(removal, changed, telltales, set(content_words(taken)))
    _in_turns_without_cards(removal, marks - traces(kept))
    _in_briefed_replies(removal, telltales)


def _in_summaries(removal: Removal, changed: set[str], telltales: set[str]) -> None:
    """An imported summary retells its session."""
    held = removal.held
    for session_id in {held.cards[card_id].session_id for card_id in held.cards.among(changed)} - {None}:
        for summary in held.retellings(session_id):
            if summary.id not in changed:
                echoed = _found(telltales, summary.described)
                orphans = [word for word in echoed if not _still_said(removal, word, session_id, but=summary.id)]
                removal.shorten(summary.id, sentences_with(orphans, summary.text))
                if sentences_with(orphans, summary.subject or ""):
                    removal.facts.setdefault(summary.id, {})["subject"] = None


def _in_linked_turns(removal: Removal, changed: set[str], telltales: set[str], taken: set[str]) -> None:
    """A reply is written from its message, the cards that it used, and the turns just before it."""
    held = removal.held
    linked = {message.id for card_id in changed for message in held.using(card_id)} | held.messages.among(changed)
    for session_id in {held.messages[message_id].session_id for message_id in linked}:
        order, until, echoing = held.session(session_id), -1, []
        for place, message_id in enumerate(order):
            if message_id in linked or place <= until:
                message = held.messages[message_id]
                seen = [*order[max(0, place - WORKING_TURNS) : place + 1], *message.used_ids]
                _in_turn(
                    removal,
                    message,
                    telltales if changed.isdisjoint([message_id, *message.reply_ids]) else telltales | taken,
                    seen,
                )
                if message_id in linked or message_id in removal.replies:
                    until = place + WORKING_TURNS
                    echoing.append(message)
        held.need_around(echoing, WORKING_TURNS)


def _in_turn(removal: Removal, message: Message, telltales: set[str], seen: list[str]) -> None:
    held = removal.held
    is_question = message.id not in held.cards and message.id not in held.unread

    def unexplained(text: str) -> list[str]:
        found = _found(telltales, text)
        cards_seen = (one for one in seen if (one in held.cards or one in held.unread) and not held.is_reply(one))
        return list(found - _found(found, "\n".join(map(removal.text, cards_seen)))) if found else []

    used_what_went = any(card_id in removal.gone or card_id == removal.reworded for card_id in message.used_ids)
    if is_question and used_what_went:
        removal.shorten(message.id, sentences_with(unexplained(removal.text(message.id)), removal.text(message.id)))
    if message.id in removal.gone or used_what_went:
        _set_reply(removal, message, "")
    else:
        _shorten_reply(removal, message, unexplained(message.reply))


def _in_turns_without_cards(removal: Removal, marks: set[str]) -> None:
    """A name or number that no card holds any more has no other source, wherever it was asked about or repeated."""
    held = removal.held
    for mark in sorted(marks):
        if _still_said(removal, mark):
            continue
        for message_id in held.saying(mark):
            if message_id not in held.cards:
                removal.shorten(message_id, sentences_with([mark], removal.text(message_id)))
                if message_id in removal.gone:
                    _set_reply(removal, held.messages[message_id], "")
        for message_id in held.replies_saying(mark):
            _shorten_reply(removal, held.messages[message_id], [mark])


def _in_briefed_replies(removal: Removal, telltales: set[str]) -> None:
    """A word that neither a card nor the reply's own message holds any more is taken to have come from the briefing."""
    held = removal.held
    for word in sorted(telltales):
        if not held.has_briefed_reply_saying(word) or _still_said(removal, word):
            continue
        for message_id in held.replies_saying(word, briefed=True):
            if not occurrences(word, removal.text(message_id)):
                _shorten_reply(removal, held.messages[message_id], [word])


def _still_said(removal: Removal, word: str, session_id: str | None = None, but: str = "") -> bool:
    """Whether a card that stays, of that session if one is named, holds the word."""

    def says_it(card: HeldCard) -> bool:
        stays = card.id != but and card.id not in removal.gone and not removal.held.is_reply(card.id)
        return stays and bool(occurrences(word, removal.facts.get(card.id, {}).get("text") or removal.text(card.id)))

    return removal.held.has_card_saying(word, says_it, session_id)


def _found(words: set[str], text: str) -> set[str]:
    folded = fold(text)
    return {word for word in words if word in folded and occurrences(word, folded)}


def _shorten_reply(removal: Removal, message: Message, words: Collection[str]) -> None:
    for card_id in message.reply_ids:
        removal.shorten(card_id, sentences_with(words, removal.text(card_id)))
    reply = removal.replies.get(message.id, message.reply)
    if found := tidied(reply, sentences_with(words, reply)):
        shorter = cut(reply, found)
        _set_reply(removal, message, shorter if says_something(shorter) else "")


def _set_reply(removal: Removal, message: Message, reply: str) -> None:
    if reply != message.reply:
        removal.replies[message.id] = reply
        removal.gone.update(() if reply else message.reply_ids)
