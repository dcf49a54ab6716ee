"""What a chat client's request means. It resends the whole history, of which only the end is news."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pydantic import ValidationError

from heartkeep.contracts.passthrough import Aside, Features, Passthrough, Sampling
from heartkeep.problems import Invalid, describe
from heartkeep_gateway.protocols.openai import client_prompts
from heartkeep_gateway.protocols.openai.history import Entry, entries_in
from heartkeep_gateway.protocols.openai.requests import ClientMessage, CompletionRequest
from heartkeep_gateway.turn.threads import Thread
from heartkeep_gateway.turn.utterance import Utterance

NO_WORDS = "…"


def utterance_in(request: CompletionRequest, user_id: str, chat_id: str | None) -> tuple[Utterance, Invalid | None]:
    """With the refusal that it is due once it has been screened."""
    messages, instructions = _without_instructions(request.messages)
    entries = entries_in(messages)
    newest, aside = entries[-1], client_prompts.aside_of(instructions) if instructions else None
    message = newest.message
    if choice := client_prompts.tool_choice_in(request.messages):
        (aside, message), messages = choice, []
    elif client_prompts.sums_up_a_transcript(request.messages):
        aside, message, messages = client_prompts.aside_of(messages[:1]), "", []
    if not (message.strip() or aside):
        raise Invalid("messages: the newest user message must hold some text or an image")
    unanswered = [entry.words for entry in takewhile(lambda entry: not entry.reply, reversed(entries[:-1]))][::-1]
    unanswered += (one.text for one in instructions if one.role == "user")
    is_task = not aside and client_prompts.is_task(message)
    said = Utterance(
        user_id=user_id,
        message=message if message.strip() else NO_WORDS,
        unanswered=tuple(filter(str.strip, unanswered)),
        private=is_task,
        persona="\n".join(one.text for one in messages if one.is_system).strip() or None,
        character=request.character,
        thread=None if is_task else _thread(entries, [user_id, request.character, chat_id], bool(chat_id)),
    )
    try:
        return replace(said, passthrough=_passthrough(request, newest, aside)), None
    except Invalid as refusal:
        return said, refusal


def _without_instructions(messages: list[ClientMessage]) -> tuple[list[ClientMessage], list[ClientMessage]]:
    """The chat, and what follows it to ask for something other than a reply to the user.

    A system message straight after the user's is part of the persona, unless it is known to be such a request.
    """
    messages = [*messages[:-1], *client_prompts.apart_from_nudge(messages[-1])]
    end = len(messages) - (messages[-1].role == "user" and client_prompts.is_nudge(messages[-1]))
    while end and messages[end - 1].is_system:
        end -= 1
    last = messages[end - 1] if end else None
    follows_a_reply = last and last.role == "assistant" and last.text.strip() and not last.tool_calls
    if follows_a_reply or any(map(client_prompts.is_nudge, messages[end:])):
        return messages[:end], messages[end:]
    return messages, []


def _thread(entries: Sequence[Entry], whose: list[str | None], is_named: bool) -> Thread:
    shown = [entry.shown() for entry in entries]

    def parent_key(place: int) -> str:
        return _digest([whose, [(one.message, one.reply) for one in shown[:place]]])

    def key(place: int) -> str:
        held = shown[place].attachments
        images = [image.url for image in held.images] if held else []
        return _digest([parent_key(place), shown[place].message, images])

    last = len(shown) - 1
    follows_a_turn = last > 0 and shown[last - 1].message and shown[last - 1].reply
    return Thread(shown, key(last), parent_key(last), key(last - 1) if follows_a_turn else None, is_named)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _passthrough(request: CompletionRequest, newest: Entry, aside: Aside | None) -> Passthrough:
    given = request.model_extra or {}
    if given.get("functions"):
        raise Invalid("functions: is not supported; send `tools`")
    try:
        most = given.get("max_completion_tokens") or given.get("max_tokens")
        sampling, features = Sampling.model_validate(given | {"max_tokens": most}), Features.model_validate(given)
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None
    if (sampling.max_tokens or 0) < 1:  # Some clients send 0 or -1 for no limit.
        sampling.max_tokens = None
    if aside:
        return Passthrough(sampling=sampling, features=Features(response_format=features.response_format), aside=aside)
    return Passthrough(sampling=sampling, features=features, attachments=newest.attachments())
