"""A client's messages, grouped by the user's message that each follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any

from pydantic import ValidationError

from heartkeep.contracts.passthrough import Attachments, Image, ToolResult, ToolRound
from heartkeep.problems import Invalid, describe
from heartkeep_gateway.protocols.openai.client_prompts import brings_tool_images, own_words
from heartkeep_gateway.protocols.openai.requests import ClientMessage, Part
from heartkeep_gateway.turn.threads import IMAGE_ALONE, Shown


@dataclass
class Entry:
    parts: list[Part] = field(default_factory=list)
    """Of the user's message. A greeting follows none."""
    answers: list[ClientMessage] = field(default_factory=list)

    @cached_property
    def _read(self) -> tuple[str, str]:
        return own_words("\n".join(part.text for part in self.parts if part.text))

    @property
    def words(self) -> str:
        return self._read[0]

    @property
    def _has_more_than_words(self) -> bool:
        return bool(self._read[1]) or any(part.type != "text" for part in self.parts)

    @property
    def message(self) -> str:
        return IMAGE_ALONE if self._has_more_than_words and not self.words.strip() else self.words

    @property
    def reply(self) -> str:
        """What follows the last tool call and its results."""
        last = takewhile(lambda one: one.role == "assistant" and not one.tool_calls, reversed(self.answers))
        return "\n".join(reversed([one.text for one in last]))

    def attachments(self) -> Attachments:
        """`Invalid` if any of them cannot be passed on."""
        if any(part.type not in ("text", "image_url") and part.text is None for part in self.parts):
            raise Invalid("messages: only text and `image_url` parts are supported, and no audio, video or file")
        try:
            return Attachments(images=_images(self.parts), documents=self._read[1], rounds=list(_rounds(self.answers)))
        except ValidationError as error:
            name = "image_url" if error.title == Image.__name__ else "tool call"
            raise Invalid(f"messages: {name}: {describe(error.errors())}") from None

    def shown(self) -> Shown:
        """An attachment that was refused stays in the client's history, and must not spoil the rest of the chat."""
        has_tools = any(one.tool_calls for one in self.answers)
        if has_tools or self._has_more_than_words:
            with suppress(Invalid):
                return Shown(self.message, self.reply, self.attachments())
        return Shown(self.message, self.reply)


def entries_in(messages: Sequence[ClientMessage]) -> list[Entry]:
    """Never empty."""
    entries = [Entry()]
    for message in messages:
        answers = entries[-1].answers
        if message.role == "user" and not (answers and answers[-1].role == "tool" and brings_tool_images(message)):
            entries.append(Entry(message.parts))
        # A client keeps a reply that failed as an empty one.
        elif message.role in ("user", "tool") or (
            message.role == "assistant" and (message.text.strip() or message.tool_calls)
        ):
            answers.append(message)
    # An image with no words may follow words that have had no answer.
    while len(entries) > 2 and not (entries[-1].words.strip() or entries[-2].answers):
        last = entries.pop()
        entries[-1].parts = [*entries[-1].parts, *(part for part in last.parts if part.type != "text")]
        entries[-1].answers = last.answers
    return entries if entries[0].answers else entries[1:] or entries


def _images(parts: Sequence[Part]) -> list[Image]:
    given: list[Any] = [part.image_url for part in parts if part.type == "image_url"]
    return [Image.model_validate({"url": image} if isinstance(image, str) else image) for image in given]


def _rounds(answers: Sequence[ClientMessage]) -> Iterator[ToolRound]:
    rounds: list[ToolRound] = []
    for message in answers:
        if message.role == "assistant":
            if message.tool_calls:
                rounds.append(ToolRound(said=message.text, calls=message.tool_calls))
            continue
        if not rounds:
            raise Invalid("messages: a tool's result must follow the assistant message that called it")
        rounds[-1].images += _images(message.parts)
        if message.role == "tool":
            rounds[-1].results.append(ToolResult(tool_call_id=message.tool_call_id, content=message.text))
    for step in rounds:
        if sorted(call.id for call in step.calls) != sorted(result.tool_call_id for result in step.results):
            raise Invalid("messages: each tool call needs one result, with its id as `tool_call_id`")
        yield step
