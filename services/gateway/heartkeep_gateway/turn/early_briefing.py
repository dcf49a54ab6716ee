"""A turn's briefing, loaded while its message is being read."""

import asyncio
from collections.abc import Awaitable
from datetime import datetime

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.characters import space_for
from heartkeep.contracts.context import Context
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.utterance import Utterance


class EarlyBriefing:
    def __init__(self, backend: Backend, said: Utterance, at: datetime) -> None:
        self._backend, self._said, self._at = backend, said, at
        self._loading: asyncio.Task[Known] | None = None

    def start(self, context: Context) -> None:
        """If a model is to write, ours or an app's."""
        if self._said.is_handed_over or self._backend.settings.llm_config(context.config).model:
            self._loading = asyncio.ensure_future(self._load(context))
            self._loading.add_done_callback(lambda task: task.cancelled() or task.exception())

    def take(self, context: Context) -> Awaitable[Known]:
        """Afresh, if it was not started or has been dropped."""
        loading, self._loading = self._loading, None
        return loading or self._load(context)

    def drop(self) -> None:
        """Before anything is forgotten, and when the turn ends."""
        if self._loading:
            self._loading.cancel()
        self._loading = None

    def _load(self, context: Context) -> Awaitable[Known]:
        space, with_its_facts = space_for(self._said.user_id, context.character), self._said.is_handed_over
        return self._backend.memory.briefing.for_session(space, context.session_id, self._at, with_its_facts)
