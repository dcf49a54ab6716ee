"""What a chat client's request means. It resends the whole history, of which only the newest message is news."""

import hashlib
import json
from itertools import takewhile
from typing import Annotated

from pydantic import ConfigDict, Field

from heartkeep.contracts.base import Contract, Text, UserId
from heartkeep.problems import Invalid
from heartkeep_gateway.turn.utterance import Utterance

MODEL = "heartkeep"
TASK_MARK = "### Task:"
HISTORY_MARK = "<chat_history>"
TASK_ANSWER = json.dumps({"title": "A conversation", "tags": ["General"], "follow_ups": [], "queries": [], "text": ""})
"""One answer to Open WebUI's requests for titles, tags and suggestions. It keeps what was said out of the sidebar."""


class Part(Contract):
    type: str = "text"
    text: Text | None = None


class ClientMessage(Contract):
    role: str
    content: Text | Annotated[list[Part], Field(fail_fast=True)] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class StreamOptions(Contract):
    include_usage: bool | None = None


class CompletionRequest(Contract):
    """Other fields, sampling options among them, are accepted and ignored."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"model": MODEL, "user": "demo", "messages": [{"role": "user", "content": "Hi"}]}]
        }
    )

    model: str = MODEL
    messages: Annotated[list[ClientMessage], Field(min_length=1, fail_fast=True)]
    user: UserId | None = None
    stream: bool | None = None
    stream_options: StreamOptions | None = None


def utterance_in(request: CompletionRequest, user_id: str) -> Utterance:
    # A client keeps a reply that failed as an empty one.
    spoken = [one for one in request.messages if one.role == "user" or (one.role == "assistant" and one.text.strip())]
    while spoken and spoken[-1].role != "user":
        spoken.pop()
    # An image with no words may follow words that have had no answer.
    while len(spoken) > 1 and spoken[-2].role == "user" and not spoken[-1].text.strip():
        spoken.pop()
    if not spoken or not spoken[-1].text.strip():
        raise Invalid("messages: the newest user message must hold some text")
    texts = [own_words(message.text) if message.role == "user" else message.text for message in spoken]
    history = json.dumps([user_id, [(message.role, text) for message, text in zip(spoken, texts, strict=True)]])
    in_a_row = len(list(takewhile(lambda message: message.role == "user", reversed(spoken))))
    persona = "\n".join(message.text for message in request.messages if message.role in ("system", "developer"))
    is_task = texts[-1].lstrip().startswith(TASK_MARK)
    return Utterance(
        user_id=user_id,
        message=texts[-1],
        unanswered=tuple(filter(str.strip, texts[-in_a_row:-1])),
        private=is_task,
        persona=persona.strip() or None,
        thread_key=None if is_task else hashlib.sha256(history.encode()).hexdigest(),
    )


def own_words(text: str) -> str:
    """Open WebUI puts a task and the documents that it retrieved before the user's words."""
    instructions, retrieved, _ = text.partition("<context>")
    if not (retrieved and text.lstrip().startswith(TASK_MARK)) or HISTORY_MARK in instructions:
        return text
    _, closed, after = text.rpartition("</context>")
    query, _, rest = after.replace("<user_query>", "").partition("</user_query>")
    before = instructions.partition("<user_query>")[2].partition("</user_query>")[0]
    said = "\n".join(dict.fromkeys(filter(None, map(str.strip, (before, query, rest)))))
    return said if closed and said else text


def housekeeping_task(said: Utterance) -> str | None:
    """The instructions of a task that the client set itself. The history that it quotes was screened when said."""
    instructions, quoted, _ = said.message.partition(HISTORY_MARK)
    about_the_chat = quoted or any(word in instructions.lower() for word in ("title", "tags", "follow-up", "json"))
    return instructions if said.private and about_the_chat else None
