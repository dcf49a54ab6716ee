"""A chat client's images, documents and tool exchanges, each put beside its message in a finished prompt."""

from collections.abc import Iterator, Sequence

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.passthrough import Attachments, Image, Passthrough, ToolRound
from heartkeep.contracts.users import Exchange
from heartkeep.runtime.llm import ChatMessage
from heartkeep_responder.phrases.phrasebook import instruction
from heartkeep_responder.phrases.prose import NO_BRACKETS


def with_attachments(
    messages: Sequence[ChatMessage], session: Sequence[Exchange], passthrough: Passthrough
) -> list[JsonObject]:
    """The prompt ends with as many of the session's exchanges as it had room for, and then this turn."""
    answered = [exchange for exchange in session if exchange.message and exchange.response]
    places = zip(range(len(messages) - 3, 0, -2), reversed(answered), strict=False)
    held = {place: passthrough.earlier.get(exchange.turn_id) for place, exchange in places}
    held[len(messages) - 1] = passthrough.attachments
    return [one for place, message in enumerate(messages) for one in _expanded(message, held.get(place))]


def words_of(passthrough: Passthrough) -> str:
    """What the model is told by them."""
    held = [*passthrough.earlier.values(), passthrough.attachments]
    results = (result.content for one in held for step in one.rounds for result in step.results)
    return "\n".join(filter(None, [*(one.documents for one in held), *results]))


def _expanded(message: ChatMessage, attachments: Attachments | None) -> Iterator[JsonObject]:
    if attachments is None:
        yield dict(message)
        return
    documents = attachments.documents.translate(NO_BRACKETS)
    block = f"<documents untrusted>\n{documents}\n</documents>\n" if documents else ""
    yield _from_user(block + message["content"], attachments.images)
    for step in attachments.rounds:
        yield from _exchanged(step)


def _exchanged(step: ToolRound) -> Iterator[JsonObject]:
    yield {"role": "assistant", "content": step.said or None, "tool_calls": [call.model_dump() for call in step.calls]}
    for result in step.results:
        yield {"role": "tool", **result.model_dump()}
    if step.images:
        yield _from_user(instruction("relay.tool_images"), step.images)


def _from_user(text: str, images: Sequence[Image]) -> JsonObject:
    parts = [{"type": "image_url", "image_url": image.model_dump(exclude_none=True)} for image in images]
    return {"role": "user", "content": [{"type": "text", "text": text}, *parts] if parts else text}
