"""The prompts that chat clients write themselves, known by how their default templates begin."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from heartkeep.contracts.passthrough import Aside
from heartkeep_gateway.protocols.openai.requests import ClientMessage

TITLE = "A conversation"
TASK_MARK = "### Task:"
HISTORY_MARK = "<chat_history>"
TASK_ANSWER = json.dumps({"title": TITLE, "tags": ["General"], "follow_ups": [], "queries": [], "text": ""})
"""One answer to Open WebUI's requests for titles, tags and suggestions. It keeps what was said out of the sidebar."""

# How each begins, what comes just before the words that it quotes, and its answer.
_CHORES = (
    (TASK_MARK, HISTORY_MARK, TASK_ANSWER),
    ("Your task is to reflect the speaker's likely facial expression", "Message: ```", "💬"),
    ("Provide a concise, 5-word-or-less title", "Conversation:", TITLE),
    ("Analyze this conversation and provide:", "or quotation)", json.dumps({"language": "English", "title": TITLE})),
)
_ABOUT_THE_CHAT = ("title", "tags", "follow-up", "json")
_MERGE_REPLIES = "You have been provided with a set of responses from various models"
_TOOL_IMAGES = "Here are the images from the tool results above."
_CHOOSE_TOOLS = "Available Tools:"
_FILES = "<attached_files>"
_SUMMARISE = "Ignore previous instructions. Summarize"
_IN_ANOTHER_VOICE = (_SUMMARISE, "[Write your next reply from the point of view of")
_GO_ON = ("[Continue your last message", "[Continue the following message")


class Chore(NamedTuple):
    """A task with a fixed answer. The words that it quotes were screened when they were said."""

    instructions: str
    answer: str


def chore_in(message: str) -> Chore | None:
    for start, before_quote, answer in _CHORES:
        instructions, quotes, _ = message.partition(before_quote)
        if quotes and message.lstrip().startswith(start):
            return Chore(instructions, answer)
    is_about_the_chat = is_task(message) and any(word in message.lower() for word in _ABOUT_THE_CHAT)
    return Chore(message, TASK_ANSWER) if is_about_the_chat and message.lstrip().startswith(TASK_MARK) else None


def is_task(message: str) -> bool:
    return message.lstrip().startswith((TASK_MARK, _MERGE_REPLIES))


def own_words(text: str) -> tuple[str, str]:
    """The user's words, and the documents that Open WebUI put before them."""
    said, documents = _after_documents(text)
    files, listed, rest = said.partition("</attached_files>")
    if listed and files.lstrip().startswith(_FILES):
        return rest.strip(), "\n".join(filter(None, [files.replace(_FILES, "").strip(), documents]))
    return said, documents


def _after_documents(text: str) -> tuple[str, str]:
    instructions, retrieved, _ = text.partition("<context>")
    if not (retrieved and text.lstrip().startswith(TASK_MARK)) or HISTORY_MARK in instructions:
        return text, ""
    documents, closed, after = text[len(instructions + retrieved) :].rpartition("</context>")
    query, _, rest = after.replace("<user_query>", "").partition("</user_query>")
    before = instructions.partition("<user_query>")[2].partition("</user_query>")[0]
    said = "\n".join(dict.fromkeys(filter(None, map(str.strip, (before, query, rest)))))
    return (said, documents.strip()) if closed and said else (text, "")


def brings_tool_images(message: ClientMessage) -> bool:
    """OpenAI's tool messages cannot hold images, so Open WebUI sends them as the user."""
    return message.text.startswith(_TOOL_IMAGES) and len(message.text.splitlines()) == 1 and len(message.parts) > 1


def tool_choice_in(messages: Sequence[ClientMessage]) -> tuple[Aside, str] | None:
    """Open WebUI's own way of calling tools, and the user's message, which it is about to send as a turn."""
    if [message.role for message in messages] != ["system", "user"] or not messages[0].text.startswith(_CHOOSE_TOOLS):
        return None
    _, asked, query = messages[1].text.rpartition("Query: ")
    return (Aside(kind="json", instruction=messages[0].text), own_words(query)[0]) if asked else None


def is_nudge(message: ClientMessage) -> bool:
    """SillyTavern's Continue, Impersonate or Summarize. Its prompt post-processing can make one the user's."""
    return message.text.lstrip().startswith((*_IN_ANOTHER_VOICE, *_GO_ON))


def apart_from_nudge(message: ClientMessage) -> list[ClientMessage]:
    """That post-processing also joins a nudge to the user's message before it."""
    words, _, last = message.text.rpartition("\n\n")
    nudge = ClientMessage(role="user", content=last)
    is_joined = message.role == "user" and words and is_nudge(nudge) and not is_nudge(message)
    return [ClientMessage(role="user", content=words), nudge] if is_joined else [message]


def aside_of(instructions: Sequence[ClientMessage]) -> Aside:
    in_another_voice = any(message.text.lstrip().startswith(_IN_ANOTHER_VOICE) for message in instructions)
    text = "\n".join(message.text for message in instructions)
    return Aside(kind="text" if in_another_voice else "continuation", instruction=text)


def sums_up_a_transcript(messages: Sequence[ClientMessage]) -> bool:
    """SillyTavern's raw Summarize sends the chat as one user message."""
    return [message.role for message in messages] == ["system", "user"] and messages[0].text.startswith(_SUMMARISE)
