"""A call to a model: its deadlines, its one retry, and how it ends."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncGenerator, Sequence
from http import HTTPStatus
from typing import Any

from heartkeep.contracts.config import ChatMessage, LlmConfig
from heartkeep.contracts.local_model import Completion
from heartkeep.contracts.passthrough import Outcome, Sampling
from heartkeep.contracts.vocabulary import LOCAL, Effort
from heartkeep.runtime.llm import local
from heartkeep.runtime.llm.answers import Answer, parse_answer, response_format
from heartkeep.runtime.llm.apart import providers
from heartkeep.runtime.llm.failures import CutShort, LlmFailure, ProviderError, Refused
from heartkeep.runtime.llm.models import OLLAMA, Model
from heartkeep.runtime.llm.reading import read_answer
from heartkeep.runtime.llm.requests import Messages, build_request, thinking_options
from heartkeep.runtime.settings import Settings

_LOADING_SECONDS = 300
_RATE_LIMIT_SECONDS = 1
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)

log = logging.getLogger(__name__)


class Llm:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._providers = providers()
        self._models: dict[str, Model] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._warming: set[asyncio.Task[None]] = set()

    async def warm(self) -> None:
        """Import litellm now, and have Ollama start to load its model, so that the first turn waits for neither."""
        if name := next((name for name in self._settings.allowed_models if name != LOCAL), None):
            with contextlib.suppress(LlmFailure):
                self._load(await self._model(name))

    def stream(
        self,
        messages: Messages,
        config: LlmConfig,
        *,
        max_tokens: int = 300,
        temperature: float = 0.7,
        seconds: float | None = None,
        cached: bool = False,
        background: bool = False,
        sampling: Sampling | None = None,
        outcome: Outcome | None = None,
        **options: Any,
    ) -> AsyncGenerator[str]:
        """The answer's text as it is made, without thoughts. One retry, before the first piece only.

        `cached` marks the prompt's start for the provider's cache. `CutShort` comes after the last piece.
        The local model raises `ModelBusy` at once if it cannot meet `seconds`, and ends a `background` call for a turn.
        `sampling` is a chat client's, and outranks `max_tokens` and `temperature`. `outcome` is filled in at the end.
        """
        sampling, outcome = sampling or Sampling(), outcome or Outcome()
        theirs = sampling.beyond_length()
        if not self._is_local(config):
            most = sampling.max_tokens or max_tokens
            return self._from_provider(messages, config, most, temperature, seconds, cached, theirs, options, outcome)
        completion = Completion(
            messages=local.plain(messages),
            max_tokens=min(max_tokens, sampling.max_tokens or max_tokens),  # Its context and its time are short.
            temperature=theirs.pop("temperature", temperature),
            sampling=theirs,
            response_format=options.get("response_format"),
            seconds=seconds,
            background=background,
        )
        return local.stream(self._settings, completion, outcome)

    async def _from_provider(
        self,
        messages: Messages,
        config: LlmConfig,
        max_tokens: int,
        temperature: float,
        seconds: float | None,
        cached: bool,
        sampling: dict[str, Any],
        options: dict[str, Any],
        outcome: Outcome,
    ) -> AsyncGenerator[str]:
        model = await self._model(config.model)
        clock = asyncio.get_running_loop().time
        allowed = seconds or self._settings.llm_reply_seconds
        end = clock() + allowed
        first_word_by = end if seconds else min(end, clock() + self._settings.llm_first_token_seconds)
        thinking = thinking_options(model, config.effort)
        refused = not thinking and config.effort != "off"
        # What one client's fields bring about says nothing of the model.
        is_ours = not (sampling or "tools" in options)
        spoke = False
        for last_try in (False, True):
            request = build_request(
                model,
                messages,
                config.effort,
                thinking,
                max_tokens=max_tokens,
                temperature=temperature,
                cached=cached,
                sampling=sampling,
            )
            request |= {"timeout": allowed} | options
            deltas = self._providers.deltas(model, request)
            pieces = read_answer(model, deltas, "response_format" in request, first_word_by, end, outcome)
            try:
                async with contextlib.aclosing(pieces):
                    async for piece in pieces:
                        if refused:
                            _give_up_on(config.effort, model)
                        spoke = True
                        yield piece
                return
            except TimeoutError:
                self._load(model)
                raise LlmFailure("the model was too slow") from None
            except ProviderError as error:
                log.warning("The model %s failed: %s", model.name, error.kind)
                status, asked = error.status, error.retry_after
                wait = _RATE_LIMIT_SECONDS if asked is None and status == HTTPStatus.TOO_MANY_REQUESTS else asked or 0
                if spoke or last_try or clock() + wait >= first_word_by:
                    failure = Refused if status in _REFUSALS else LlmFailure
                    raise failure(f"the model failed ({error.kind})", retry_after=asked) from None
                if status in _REFUSALS:
                    refused, outcome.lost_sampling = refused or (bool(thinking) and is_ours), bool(sampling)
                    thinking, sampling = {}, {}
            await asyncio.sleep(wait)

    async def drops(self, config: LlmConfig) -> frozenset[str]:
        """Which of `tools` and `response_format` would not reach a provider's model."""
        return frozenset() if self._is_local(config) else (await self._model(config.model)).drops

    def warm_prefix(self, messages: Sequence[ChatMessage], config: LlmConfig) -> None:
        """Have the local model read the start of a prompt that is to come."""
        if self._is_local(config):
            task = asyncio.create_task(local.warm(self._settings, messages))
            self._warming.add(task)
            task.add_done_callback(self._warming.discard)

    async def ask(
        self,
        messages: Sequence[ChatMessage],
        config: LlmConfig,
        shape: type[Answer],
        *,
        max_tokens: int = 500,
        seconds: float | None = None,
        background: bool = False,
        outcome: Outcome | None = None,
    ) -> Answer:
        """A JSON answer, validated here because a provider may ignore the schema. A failure has the `text` so far."""
        pieces = self.stream(
            messages,
            config,
            max_tokens=max_tokens,
            temperature=0,
            seconds=seconds or (None if self._is_local(config) else self._settings.llm_reply_seconds),
            background=background,
            outcome=outcome,
            response_format=response_format(shape),
        )
        text = ""
        try:
            with contextlib.suppress(CutShort):  # The object may be whole even so.
                async for piece in pieces:
                    text += piece
            return parse_answer(text, shape)
        except LlmFailure as failure:
            failure.text = text
            raise

    def _is_local(self, config: LlmConfig) -> bool:
        return config.model == LOCAL and LOCAL in self._settings.allowed_models

    async def _model(self, name: str | None) -> Model:
        if name is None or name not in self._settings.allowed_models:
            raise LlmFailure("the model is not in this service's HEARTKEEP_MODEL or HEARTKEEP_MODELS")
        if name not in self._models:
            try:
                self._models.setdefault(name, await self._providers.look_up(name, self._settings))
            except ProviderError as error:
                log.warning("litellm cannot use the model %s: %s", name, error.kind)
                raise LlmFailure(f"the model failed ({error.kind})") from None
        return self._models[name]

    def _load(self, model: Model) -> None:
        """Ollama stops loading a model when its caller leaves, so one caller has to outwait the load."""
        if model.provider == OLLAMA and (model.name not in self._loading or self._loading[model.name].done()):
            self._loading[model.name] = asyncio.create_task(self._ask_for_one_token(model))

    async def _ask_for_one_token(self, model: Model) -> None:
        hello = [ChatMessage(role="user", content="Hello")]
        request = build_request(model, hello, "off", {}, max_tokens=1, temperature=0, cached=False)
        try:
            async for _ in self._providers.deltas(model, request | {"max_tokens": 1, "timeout": _LOADING_SECONDS}):
                pass
        except ProviderError as error:
            log.warning("Ollama did not load %s: %s", model.name, error.kind)


def _give_up_on(effort: Effort, model: Model) -> None:
    if effort not in model.refused:
        model.refused.add(effort)
        log.warning("The model %s does not take the reasoning effort %s, and is called without it", model.name, effort)
