"""Hand a checked file to memory as a job. From then on the file is not needed, whatever is killed."""

import asyncio
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from itertools import count
from typing import TypeVar

from heartkeep.contracts.base import checksum
from heartkeep.contracts.transfer import ImportedSession, ImportedText, ImportJob
from heartkeep.problems import Unreachable
from heartkeep.runtime.pacing import giving_way, off_the_loop
from heartkeep.text.secrets import find_secrets
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.batches import batches
from heartkeep_gateway.importing.checking import CheckedFile, UserImport
from heartkeep_gateway.masking import without_secrets

Result = TypeVar("Result")

PATIENCE_SECONDS = 120
"""For a service that was killed to come back."""
RETRY_SECONDS = 0.5
REST_FACTOR = 3


class Queueing:
    def __init__(self, backend: Backend, file: CheckedFile) -> None:
        self.job_id = uuid.uuid4().hex
        self._backend = backend
        self._transfer = backend.memory.transfer
        self._file = file
        self._steps = count(1)
        self._overtaken: list[str] = []

    @property
    def refusal(self) -> str | None:
        if not self._overtaken:
            return None
        return (
            f"{', '.join(self._overtaken)} asked to forget something while the file was being checked, so nothing of "
            "theirs was imported; take it out of the file, and send that again"
        )

    async def run(self, caller: Caller) -> None:
        file = self._file
        counts = {"users": len(file.user_ids), "total": file.total, "left_out": file.left_out, "split": file.split}
        job = ImportJob.model_validate({"job_id": self.job_id, "user_ids": file.user_ids} | counts)
        await self._patiently(partial(self._transfer.begin, job, caller.token_user, file.began_at))
        imports = file.imports.drained()
        while theirs := await off_the_loop(_next, imports):
            if await self._restore(theirs.user_id) and theirs.sessions:
                await self._queue(theirs)
        await self._patiently(partial(self._transfer.accept, self.job_id, self.refusal))

    async def _restore(self, user_id: str) -> bool:
        """False if the user's part of the file is dropped."""
        if not (exports := self._file.exports.pop(user_id, None)):
            return True
        async with self._backend.coordination.lock(user_id):
            if not await self._patiently(partial(self._is_wanted, user_id)):
                return False
            for export in exports:
                await self._finish_restoring(user_id, nullcontext)
                await self._patiently(partial(self._transfer.stage_export, self.job_id, next(self._steps), export))
        await self._finish_restoring(user_id, partial(self._backend.coordination.lock, user_id))
        return True

    async def _finish_restoring(self, user_id: str, lock: Callable[[], AbstractAsyncContextManager[object]]) -> None:
        """`lock` is taken for each part, so that the user's turns can come between them."""
        goes_on = True
        while goes_on:
            async with giving_way(REST_FACTOR), lock():
                goes_on = await self._patiently(partial(self._transfer.restore_next, user_id))

    async def _queue(self, theirs: UserImport) -> None:
        """The user's turns go on meanwhile. A forget waits, so that it finds all of their texts."""
        async with self._backend.queueing_lock(theirs.user_id):
            if not await self._patiently(partial(self._is_wanted, theirs.user_id)):
                return
            cut = map(_with_secrets, batches(theirs.sessions.drained()))
            while found := await off_the_loop(_next, cut):
                batch, secret = found
                async with giving_way(REST_FACTOR):
                    await self._mask(secret)
                    queue = partial(self._transfer.queue, theirs.user_id, self.job_id, next(self._steps), batch)
                    await self._patiently(queue)

    async def _is_wanted(self, user_id: str) -> bool:
        """Not if they have forgotten something since the file came, which may be in it, or have been erased."""
        memory, began_at = self._backend.memory, self._file.began_at
        forgot_at = await memory.forgetting.last_forgot_at(user_id)
        if forgot_at is not None and forgot_at > began_at:
            self._overtaken.append(user_id)
            return False
        erased_at = await memory.users.erased_at(user_id)
        return erased_at is None or erased_at <= began_at

    async def _mask(self, texts: list[ImportedText]) -> None:
        for text in texts:
            read = partial(self._backend.perception.read, [text.text], can_wait=True)
            [perceived] = await self._patiently(read) if text.by_user else [None]
            text.checksum, text.text = checksum(text.text), without_secrets(text.text, perceived)

    async def _patiently(self, call: Callable[[], Awaitable[Result]]) -> Result:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return await call()
            except Unreachable:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(RETRY_SECONDS)


def _next(items: Iterator[Result]) -> Result | None:
    return next(items, None)


def _with_secrets(batch: list[ImportedSession]) -> tuple[list[ImportedSession], list[ImportedText]]:
    """With its themes masked, and beside it the texts that are yet to be."""
    for session in batch:
        session.theme = session.theme and without_secrets(session.theme, None)
    return batch, [text for session in batch for text in session.texts if find_secrets(text.text)]
