"""Openers and check-ins written by the model. Code has chosen what, if anything, they may bring up."""

from collections.abc import Callable, Sequence

from heartkeep.contracts.briefing import Known, KnownCard
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.outreach import Opener, Threads
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.runtime.llm import Llm
from heartkeep.text.words import has_word
from heartkeep_responder.briefing.sections import NAMES, may_raise, the_lost
from heartkeep_responder.composer.recollection import may_quote
from heartkeep_responder.llm import echoes, guidance
from heartkeep_responder.llm.prompt import Cue, build
from heartkeep_responder.llm.reply_checks import Checker, is_advice
from heartkeep_responder.llm.sentences import RejectedReply, checked
from heartkeep_responder.phrases.phrasebook import asks, instruction
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy

SECONDS, LOCAL_SECONDS = 10, 45
TOKENS = 90
OPENER_SENTENCES = 3
CHECK_IN_CHARACTERS = 200


class FirstWords:
    def __init__(
        self,
        llm: Llm,
        config: LlmConfig,
        threads: Threads,
        known: Known,
        policy: Policy,
        budget: int,
        persona: str | None = None,
    ) -> None:
        self._llm, self._config, self._threads, self._known = llm, config, threads, known
        self._policy, self._budget, self._persona = policy, budget, persona

    async def opener(self, composed: Opener) -> Opener:
        """On the composer's thread, unless that is one to know and not to raise."""
        lost = the_lost(self._known)
        chosen = (card for card in composed.memories_used if may_quote(card) and may_raise(KnownCard(card=card), lost))
        thread = [one for card in chosen if (one := memory_use.in_opener(card, self._policy)).shows_words]
        names = [one.card.text for one in self._known.cards if one.attribute in NAMES]
        allowed = "\n".join([*names, *(mention.card.text for mention in thread)])
        painful = [one.card for one in self._known.cards if not may_raise(one, lost)]
        others = [one.card for one in self._known.cards if may_raise(one, lost)]

        def oversteps(text: str) -> bool:
            return bool(echoes.echoed(text, painful, allowed, asked=True) or echoes.echoed(text, others, allowed))

        task = instruction("opener.thread" if thread else "opener.plain")
        sentences = await self._write(task, thread, oversteps, is_awaited=True)
        return Opener(text="".join(sentences[:OPENER_SENTENCES]), memories_used=[one.card for one in thread])

    async def check_in(self) -> str:
        """It may show on a lock screen, so it shares no telling word with any memory."""
        cards = [one.card for one in self._known.cards]

        def oversteps(text: str) -> bool:
            return len(text) > CHECK_IN_CHARACTERS or bool(echoes.echoed(text, cards, "", asked=True))

        return "".join(await self._write(instruction("check_in"), [], oversteps, is_awaited=False))

    def warm(self, opener: str) -> None:
        known = self._known.model_copy(update={"opener": opener})
        prompt = build(known, Cue(self._threads.at), self._policy, self._budget, self._persona)
        self._llm.warm_prefix(prompt.messages, self._config)

    def _names_the_barred(self, text: str) -> bool:
        lost = the_lost(self._known)
        return echoes.names_any(text, self._known.subjects_to_leave) or any(has_word(text, word) for word in lost)

    async def _write(
        self, task: str, thread: Sequence[Mention], oversteps: Callable[[str], bool], is_awaited: bool
    ) -> list[str]:
        threads, declined = self._threads, self._threads.boundaries.techniques
        language = instruction(f"language.{threads.language}") or instruction("opener.language")
        told = " ".join(filter(None, [task, *guidance.bounds(declined), language]))
        cue = Cue(threads.at, told, thread, wishes=threads.boundaries.wishes)
        prompt = build(self._known.model_copy(update={"opener": None}), cue, self._policy, self._budget, self._persona)
        seconds = LOCAL_SECONDS if self._config.model == LOCAL else SECONDS
        pieces = self._llm.stream(
            prompt.messages,
            self._config,
            max_tokens=TOKENS,
            temperature=0.7 if is_awaited else 0,  # So that a check-in's preview shows the copy that will be sent.
            seconds=seconds,
            cached=is_awaited,
            background=not is_awaited,
        )

        def is_unwanted(sentence: str) -> bool:
            return is_advice(sentence) or ("questions" in declined and asks(sentence))

        sentences = [sentence async for sentence in checked(pieces, Checker(known=prompt.data), is_unwanted)]
        if oversteps(text := "".join(sentences)) or self._names_the_barred(text):
            raise RejectedReply("the model brought up what it may not")
        return sentences
