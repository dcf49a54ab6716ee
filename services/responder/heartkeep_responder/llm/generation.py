"""A reply written by the model: streamed, checked a sentence at a time, and completed by code."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from heartkeep.contracts.requests import ReplyRequest
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.text.sentences import finished_sentences, split_sentences
from heartkeep_responder.composer import passages
from heartkeep_responder.composer.recollection import may_quote
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.llm import prompt
from heartkeep_responder.llm.reply_checks import MOST_SENTENCE_CHARACTERS, Checker, is_advice
from heartkeep_responder.phrases.phrasebook import Voice, asks, joined
from heartkeep_responder.policy.memory_use import Mention, declines_advice, has_helped, wants_advice
from heartkeep_responder.policy.policy_file import EmotionRule

_USUAL_TOKENS = 200
_MOST_CHARACTERS = 2000
_FINISHED = re.compile(r"[^\w,;:]$")


class RejectedReply(LlmFailure):
    """The model said something that it may not. The detail names the check, never the words."""


def said_by_code(mention: Mention, request: ReplyRequest) -> bool:
    """An exact value must be exact, and advice must begin with what helped before, so neither is left to the model."""
    return bool(mention.exact_value) or (wants_advice(request) and has_helped(mention.card) and may_quote(mention.card))


async def generate(
    llm: Llm, request: ReplyRequest, mentions: list[Mention], rule: EmotionRule, voice: Voice, budget: int
) -> AsyncGenerator[str]:
    """Sentences that join to the reply. `LlmFailure` at any point means that none of them stands."""
    by_code = [mention for mention in mentions if said_by_code(mention, request)]
    messages = prompt.build(request, [mention for mention in mentions if mention not in by_code], rule, budget)
    lead = joined(*(passages.memory_words(request, mention, voice) for mention in by_code if not mention.exact_value))
    controls = request.plan.controls
    pieces = llm.stream(
        messages,
        request.llm,
        max_tokens=max(80, round(_USUAL_TOKENS * controls.length)),
        temperature=controls.temperature,
    )
    said = ""
    async with aclosing(_checked(pieces, request)) as checked:
        async for sentence in checked:
            for part in split_sentences(f"{lead} {sentence}") if lead and not said else [sentence]:
                yield part
            said += sentence
    if not said:
        raise RejectedReply("the model's reply has no words")
    values = [passages.memory_words(request, mention, voice) for mention in by_code if mention.exact_value]
    if ending := joined(*values, *_ending(request, rule, voice, said)):
        first, *rest = split_sentences(ending)
        for part in [f" {first}", *rest]:
            yield part


def _ending(request: ReplyRequest, rule: EmotionRule, voice: Voice, said: str) -> list[str]:
    """What the plan or the policy calls for and the model cannot be relied on to say."""
    if request.plan.strategy == "farewell" or request.perceived.reading.language not in (voice.language, "und"):
        return []
    scene = Scene(request)
    return [passages.insight_words(scene, voice), "" if asks(said) else passages.required_question(scene, rule, voice)]


def _only_listens(request: ReplyRequest) -> bool:
    """Small models advise whatever they are told. While risk is watched, a nudge towards help is left in."""
    plan, perceived = request.plan, request.perceived
    asked = wants_advice(request) or perceived.cues.question or "asks_general_question" in perceived.acts
    quiet = plan.strategy in (*prompt.LISTENING, "farewell") and plan.risk.level == "none" and not asked
    return quiet or declines_advice(request)


async def _checked(pieces: AsyncGenerator[str], request: ReplyRequest) -> AsyncGenerator[str]:
    farewell = request.plan.strategy == "farewell"
    checker = Checker(request.message, farewell, request.remembers)
    no_questions = farewell or "questions" in Scene(request).declined
    length, gap, spoke = 0, "", False
    async with aclosing(_whole_sentences(pieces)) as stream:
        async for sentence in stream:
            length += len(sentence)
            if no_questions and asks(sentence) and length <= _MOST_CHARACTERS:
                continue  # Models ask out of habit, and the reply stands without it.
            if fault := "never ends" if length > _MOST_CHARACTERS else checker.fault(sentence):
                raise RejectedReply(f"the model's reply {fault}")
            if _only_listens(request) and is_advice(sentence):
                continue
            # Space travels with the next sentence, so that the reply never ends in any.
            words = sentence.rstrip()
            if spoke := spoke or any(character.isalnum() for character in words):
                if words:
                    yield gap + words
                    gap = ""
                gap += sentence[len(words) :]


async def _whole_sentences(pieces: AsyncGenerator[str]) -> AsyncGenerator[str]:
    held, spoken = "", 0
    async with aclosing(pieces):
        async for piece in pieces:
            finished, held = finished_sentences(held + piece)
            for sentence in finished:
                spoken += 1
                yield sentence
            if len(held) > MOST_SENTENCE_CHARACTERS:
                raise RejectedReply("the model's reply never ends")
    # After several sentences, words with no stop were cut off by the token limit.
    if held.strip() and (spoken < 3 or _FINISHED.search(held.rstrip())):
        yield held
