"""What a message asks of memory, the facts that it states, and its verdict on the last reply."""

from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import CardType

SELF = "user"


class FactCandidate(Contract):
    kind: Literal["fact", "exact", "follow_up"]
    type: CardType
    subject: str
    """`SELF`, or one of the user's people or things."""
    attribute: str
    value: str
    text: str
    """The fact as one short sentence, in the user's voice."""
    quote: str
    """The user's own words, letter for letter."""
    span: tuple[int, int]
    single_valued: bool = False
    exact_value: str | None = None
    when: str | None = None
    """The date as the user put it. Memory resolves it, since only memory knows their zone."""
    corrects: bool = False
    """Said as a correction, so it replaces the latest value even where several can hold at once."""
    replaces: str | None = None
    """The mistaken value, where a correction names it: "Ava, not Ada"."""


class MemoryRequest(Contract):
    action: Literal["recall", "remember", "forget_last", "forget_subject", "forget_everything"]
    about: str | None = None
    """The words that name what to recall, remember or forget."""
    subject: str | None = None
    attribute: str | None = None


class Cues(Contract):
    request: MemoryRequest | None = None
    possible_request: MemoryRequest | None = None
    """A question that is a request to recall if memory holds its answer, and otherwise mere conversation."""
    facts: list[FactCandidate] = []
    feedback: Literal["helped", "did_not_help", "no_advice"] | None = None
    answer: Literal["yes", "no"] | None = None
    """Set when the message opens with a plain yes or no."""
    resolves: bool = False
    """The message says that a trouble is over or went well."""
    seeks_advice: bool = False
    """It ends by asking, in so many words, what to do."""
    refuses_advice: bool = False
    """It tells the companion not to advise. Unlike `feedback`, that is no verdict on the last reply."""

    @property
    def asks_to_forget(self) -> bool:
        return self.request is not None and self.request.action.startswith("forget")
