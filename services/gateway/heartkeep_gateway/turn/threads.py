"""A chat client's history, and what it is to the turns that Heartkeep has had."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from heartkeep.contracts.context import Context, LastTurn
from heartkeep.contracts.passthrough import Attachments
from heartkeep.contracts.users import Exchange
from heartkeep.text.words import fold, is_cjk, words

IMAGE_ALONE = "🖼️"
"""Stands for a message with no words. It has no letters, so it makes no card."""
KEPT_BY_AN_EDIT = 0.5
SHORTEST_FIRST_EDIT = 5


@dataclass(frozen=True)
class Shown:
    """A message and its reply, as the client has them."""

    message: str
    reply: str = ""
    attachments: Attachments | None = None

    def has_reply_of(self, exchange: Exchange) -> bool:
        """The client's copy can have the notice or a continuation after it."""
        return bool(exchange.response) and exchange.response.strip() in self.reply


@dataclass(frozen=True)
class Thread:
    shown: Sequence[Shown]
    """Oldest first. The last is the newest user message's."""
    key: str
    """A digest of the history up to and with that message."""
    parent_key: str
    """Of the history before it."""
    previous_key: str | None
    """What `key` was for the message before."""
    is_named: bool = False
    """The client says which chat this is, and the digests cover that."""

    def repeats(self, context: Context) -> LastTurn | None:
        last = _last_of_session(context)
        return last if last and last.thread_key == self.key else None

    def continues(self, context: Context, message: str) -> bool:
        """Whether it ends with a reply of Heartkeep's, rather than with words that a reply is to begin with."""
        return any(one.message == message and self.shown[-1].has_reply_of(one) for one in context.working)

    def anchor(self, context: Context) -> str | None:
        """`parent_key`, if the history is known to be one chat's own.

        A new chat, and a client that sends a fixed opening and its newest message, also send one history many times.
        """
        last = context.learning.last_turn
        follows = last and self.previous_key and last.thread_key == self.previous_key
        return self.parent_key if self.is_named or follows or (last and last.parent_key == self.parent_key) else None

    def edits(self, context: Context, message: str) -> Exchange | None:
        """The last turn, if this is its message reworded. Quite other words may be a branch, or follow a lost reply."""
        last = _last_of_session(context)
        if not (last and context.working and last.thread_key not in (None, self.key)):
            return None
        before = context.working[-1]
        if last.parent_key != self.parent_key:
            are_first = len(self.shown) == 1 and not self.is_named and last.parent_key is None
            return before if are_first and _swaps_one_word(before.message, message) else None
        kept = SequenceMatcher(None, _tokens(before.message), _tokens(message), autojunk=False).quick_ratio()
        return before if before.message and kept >= KEPT_BY_AN_EDIT else None

    def attachments_of(self, session: Sequence[Exchange], since_forgetting: int | None) -> dict[str, Attachments]:
        """By turn, for the earlier messages that the session holds whole.

        A tool exchange or a document can hold words from any memory, so none from before a forgetting is kept.
        """
        times = Counter(one.message for one in self.shown) + Counter(exchange.message for exchange in session)
        waiting = [one for one in self.shown[:-1] if one.attachments]
        found = {}
        for age, exchange in enumerate(reversed(session if waiting else [])):
            is_plain = times[exchange.message] == 2 and exchange.message != IMAGE_ALONE
            alike = (one for one in reversed(waiting) if one.message == exchange.message)
            shown = next((one for one in alike if is_plain or one.has_reply_of(exchange)), None)
            if shown and exchange.message and (held := shown.attachments):
                waiting.remove(shown)
                is_recent = since_forgetting is None or age < since_forgetting
                found[exchange.turn_id] = held if is_recent else Attachments(images=held.images)
        return found


def _last_of_session(context: Context) -> LastTurn | None:
    last = context.learning.last_turn
    return last if last and last.session_id == context.session_id else None


def _swaps_one_word(before: str, after: str) -> bool:
    """All that tells an edited first message from a new one. Alike statements differ in a number, or at the end."""
    old, new = _tokens(before), _tokens(after)
    if len(old) != len(new) or len(old) < SHORTEST_FIRST_EDIT:
        return False
    swapped = [one + other for one, other in zip(old, new, strict=True) if one != other]
    return len(swapped) == 1 and swapped[0].isalpha() and old[-1] == new[-1]


def _tokens(text: str) -> list[str]:
    return [token for word in words(fold(text)) for token in (word if is_cjk(word) else [word])]
