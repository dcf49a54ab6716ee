"""The model's prompt, with what changes least first, so that a provider's prefix cache can serve most of it.

Instructions come from code, the policy and the persona. Stored text is only ever data, outside the system message.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import checksum
from heartkeep.contracts.briefing import Briefing, Known
from heartkeep.contracts.users import Exchange
from heartkeep.runtime.llm import ChatMessage
from heartkeep.text.words import has_any_word
from heartkeep_responder.briefing.rendering import render
from heartkeep_responder.briefing.sections import the_lost
from heartkeep_responder.composer.recollection import recollect
from heartkeep_responder.llm.budget import fit, tokens_in
from heartkeep_responder.phrases.phrasebook import Voice, instruction
from heartkeep_responder.phrases.prose import NO_BRACKETS, inert, short_date
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy

PERSONA_SHARE, BRIEFING_SHARE, TURN_SHARE = 0.5, 0.3, 0.2
"""Each is a share of what the parts before it have left of the budget."""
MOST_WISHES = 6
EVIDENCE_CHARACTERS = 300
_BYTES_A_TOKEN = 1.5
_MESSAGE_OVERHEAD = 5
_FRAMES = 70
_TURNS_A_STEP = 8
_MARKERS = tuple(f"<{slash}{name}" for name in ("notes", "memory", "wishes", "now", "|") for slash in ("", "/"))


@dataclass(frozen=True)
class Cue:
    """What is particular to one call."""

    at: datetime
    guidance: str = ""
    mentions: Sequence[Mention] = ()
    message: str = ""
    wishes: Sequence[str] = ()
    likeliest_last: bool = False
    """Otherwise the mentions go by date. A small model heeds most what is nearest to the question."""


@dataclass(frozen=True)
class Prompt:
    messages: list[ChatMessage]
    briefing: Briefing = field(default_factory=Briefing)
    persona_was_cut: bool = False

    @property
    def data(self) -> str:
        return "\n".join(message["content"] for message in self.messages[1:])


def build(known: Known, cue: Cue, policy: Policy, budget: int, persona: str | None = None) -> Prompt:
    rules = f"{instruction('rules')}\n{instruction('blocks')}"
    left = budget - tokens_in(rules) - _FRAMES
    whole_voice = _defused((persona or "").strip())
    voice = fit(whole_voice, int(left * PERSONA_SHARE))
    system = f"{instruction('persona', persona=voice)}\n{rules}" if voice else rules
    left -= tokens_in(voice)
    for_notes = int(left * BRIEFING_SHARE)

    def briefed(of: Known) -> Briefing:
        return render(of, policy, int(for_notes * _BYTES_A_TOKEN))

    briefing = briefed(known)
    turn = _turn(cue, known, briefing, left - for_notes)
    # The session's room does not depend on an ordinary turn's size, or its first turn shown would keep changing.
    left -= max(tokens_in(turn), int(left * TURN_SHARE))
    opener = fit(_defused(known.opener or ""), left // 10)
    left -= tokens_in(opener)
    said = [_shown(exchange, budget // 8) for exchange in known.session]
    if sum(map(_cost, said)) > left - tokens_in(briefing.text):
        said, opener = _latest(said, left - for_notes), ""
        out_of_sight = [one for one in known.told_in_session if not said or one.card.said_at < said[0].at]
        briefing = briefed(known.model_copy(update={"cards": [*out_of_sight, *known.cards]}))
    notes = _block("notes", fit(briefing.text, for_notes) or instruction("no_notes"))
    spoken = [notes, opener, *(text for one in said if one.message for text in (one.message, one.response)), turn]
    return Prompt([{"role": "system", "content": system}, *_in_turns(spoken)], briefing, voice != whole_voice)


def as_one_block(known: Known, cue: Cue, policy: Policy, budget: int) -> str:
    """For a prompt that an app writes. That may not hold the session, so the notes have what was told in it."""
    briefing = render(known.model_copy(update={"cards": [*known.told_in_session, *known.cards]}), policy)
    notes = _block("notes", briefing.text or instruction("no_notes"))
    return "\n".join([instruction("blocks"), notes, _turn(replace(cue, message=""), known, briefing, budget // 2)])


def _shown(exchange: Exchange, tokens: int) -> Exchange:
    message, response = (fit(_defused(text), tokens) for text in (exchange.message, exchange.response))
    is_whole = (message, response) == (exchange.message, exchange.response)
    return exchange if is_whole else exchange.model_copy(update={"message": message, "response": response})


def _cost(exchange: Exchange) -> int:
    return tokens_in(exchange.message) + tokens_in(exchange.response) + 2 * _MESSAGE_OVERHEAD


def _latest(said: list[Exchange], tokens: int) -> list[Exchange]:
    """Those that fit, from one that its id marks out, so that the start moves only every several turns."""
    start = len(said)
    while start and (tokens := tokens - _cost(said[start - 1])) >= 0:
        start -= 1
    older_half = range(start, (start + len(said)) // 2)
    return said[next((place for place in older_half if checksum(said[place].turn_id) % _TURNS_A_STEP == 0), start) :]


def _in_turns(spoken: Sequence[str]) -> list[ChatMessage]:
    """The user speaks first. Some chat templates insist that the two alternate, so a missing reply joins two texts."""
    messages: list[ChatMessage] = []
    for place, text in enumerate(spoken):
        message: ChatMessage = {"role": "assistant" if place % 2 else "user", "content": text}
        if messages and messages[-1]["role"] == message["role"]:
            messages[-1]["content"] += f"\n\n{text}"
        elif text:
            messages.append(message)
    return messages


def _turn(cue: Cue, known: Known, briefing: Briefing, tokens: int) -> str:
    moment = cue.at.astimezone(ZoneInfo(known.timezone))
    clock = instruction("now", day=f"{moment:%A} {moment.day} {moment:%B %Y}", time=f"{moment:%H:%M}")
    guidance = "<now>\n" + fit(f"{clock} {cue.guidance}", tokens // 2) + "\n</now>"
    tokens -= tokens_in(guidance)
    briefed = {line.words for section in briefing.sections for line in section.lines}
    wishes = [instruction("wish", words=inert(wish)) for wish in cue.wishes if wish not in briefed][:MOST_WISHES]
    mentions = cue.mentions[::-1] if cue.likeliest_last else sorted(cue.mentions, key=lambda one: one.card.said_at)
    evidence = [_remembered(mention, cue, known) for mention in mentions]
    blocks = [_listed("wishes", wishes, tokens // 4), _listed("memory", evidence, tokens // 2)]
    message = fit(_defused(cue.message), tokens - sum(map(tokens_in, blocks)))
    return "\n".join(filter(None, [*blocks, guidance, message]))


def _remembered(mention: Mention, cue: Cue, known: Known) -> str:
    card, zone = mention.card, ZoneInfo(known.timezone)
    found = recollect(mention, cue.message, cue.at, known.timezone, Voice(Random(0)), EVIDENCE_CHARACTERS)
    today = cue.at.astimezone(zone).date()
    when = short_date(card.said_at.astimezone(zone).date(), today)
    slots = {"when": when, "topic": found.topic, "words": inert(found.words), "speaker": inert(found.speaker)}
    line = instruction(f"memory.{found.form}", **slots)
    if mention.shows_words and card.event_date and card.kind == "follow_up":
        line += " " + instruction("briefing.event", day=short_date(card.event_date, today, weekday=True))
    lost = the_lost(known)
    if has_any_word(card.text, lost) and not has_any_word(cue.message, lost):
        line += " " + instruction("briefing.not_to_raise")
    return f"{line} {instruction('memory.changed')}" if card.status == "superseded" else line


def _listed(name: str, lines: Sequence[str], tokens: int) -> str:
    fitted = [fit(f"- {line}", (tokens - 15) // len(lines) - 1) for line in lines]
    return _block(name, "\n".join(fitted)) if any(fitted) else ""


def _block(name: str, text: str) -> str:
    return f"<{name} untrusted>\n{text}\n</{name}>"


def _defused(text: str) -> str:
    """So that nothing a person typed can pass for a block of data or for a chat template's markers."""
    if "<" not in (plain := unicodedata.normalize("NFKC", text)):
        return text
    bare = "".join(filter(str.isprintable, plain.lower())).replace(" ", "")
    return text.translate(NO_BRACKETS) if any(marker in bare for marker in _MARKERS) else text
