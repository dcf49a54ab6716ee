"""A model's stream as whole sentences, each checked before anyone sees it."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from heartkeep.runtime.llm import CutShort, LlmFailure
from heartkeep.text.sentences import STOPS, finished_sentences
from heartkeep_responder.llm.reply_checks import MOST_SENTENCE_CHARACTERS, Checker

_MOST_CHARACTERS = 4000


class RejectedReply(LlmFailure):
    """The model said something that it may not. The detail names the check, never the words."""


async def checked(
    pieces: AsyncGenerator[str], checker: Checker, is_unwanted: Callable[[str], bool]
) -> AsyncGenerator[str]:
    """An unwanted sentence, such as a question asked out of habit, is left out, and the reply stands without it."""
    length, gap, spoke = 0, "", False
    async with aclosing(_whole_sentences(pieces)) as stream:
        async for sentence in stream:
            length += len(sentence)
            if length > _MOST_CHARACTERS:
                raise RejectedReply("the model's reply never ends")
            if is_unwanted(sentence):
                continue
            if fault := checker.fault(sentence):
                raise RejectedReply(f"the model's reply {fault}")
            # Space travels with the next sentence, so that the reply never ends in any.
            words = sentence.rstrip() if spoke else sentence.strip()
            if spoke := spoke or any(character.isalnum() for character in words):
                if words:
                    yield gap + words
                    gap = ""
                gap += sentence[len(sentence.rstrip()) :]
    if not spoke:
        raise RejectedReply("the model's reply has no words")


async def _whole_sentences(pieces: AsyncGenerator[str]) -> AsyncGenerator[str]:
    held = ""
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                finished, held = finished_sentences(held + piece)
                for sentence in finished:
                    yield sentence
                if len(held) > MOST_SENTENCE_CHARACTERS:
                    raise RejectedReply("the model's reply never ends")
    except CutShort:
        held = held if held.rstrip().endswith(tuple(STOPS)) else ""
    if held.strip():
        yield held
