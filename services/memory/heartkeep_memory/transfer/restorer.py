"""An export is staged whole, and then restored a part at a time: no writer waits long, and a kill loses nothing."""

from heartkeep.contracts.characters import space_of
from heartkeep.contracts.transfer import PackedExport
from heartkeep.problems import Unavailable
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.scope import writing
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import repository, restoring, staging
from heartkeep_memory.transfer.export_parts import spaces_in
from heartkeep_memory.transfer.restoring import Part, Progress

PROGRESS = 0
"""The number of the row that is staged last and deleted last. Parts without it are what a kill cut short."""


async def stage(store: Store, job_id: str, step: int, export: PackedExport) -> None:
    sources = spaces_in(export)
    user_id, number = sources[0].head.user_id, PROGRESS
    async with store.read(user_id) as scope:
        if await repository.has_taken(scope, job_id, step):
            return
    await _discard(store, user_id)
    for source in sources:
        space = space_of(user_id, source.character)
        async for part in staging.parts_of(store, space, source):
            number += 1
            async with writing(store.database, user_id) as scope:
                await repository.stage_part(scope, job_id, number, part.model_dump_json())
    async with writing(store.database, user_id) as scope:
        if await repository.parts_staged(scope, job_id) != number:  # A worker took them for the remains of a kill.
            raise Unavailable("part of the export was dropped while it was being stored; send it again")
        await repository.take_step(scope, job_id, step)
        await repository.stage_part(scope, job_id, PROGRESS, Progress().model_dump_json())


async def restore_next(store: Store, user_id: str) -> bool:
    async with store.read(user_id) as scope:
        first = await repository.first_parts(scope, 2)
    if not first:
        return False
    if first[0].number != PROGRESS:
        await _discard(store, user_id)
        return False
    job_id, progress = first[0].job_id, Progress.model_validate_json(first[0].part)
    if len(first) == 1:
        async with writing(store.database, user_id) as scope:
            await repository.count(scope, job_id, done=int(await repository.unstage_part(scope, PROGRESS)))
        return True
    part = Part.model_validate_json(first[1].part)
    async with store.transaction(part.space) as transaction:
        # An erasure, or another replica, may have taken it meanwhile.
        if await repository.unstage_part(transaction.owner, first[1].number):
            await transaction.create_user()
            await note_activity(transaction)
            counts = await restoring.restore(transaction, part, progress)
            await repository.stage_part(transaction.owner, job_id, PROGRESS, progress.model_dump_json())
            await repository.count(
                transaction, job_id, **counts.model_dump(include={"sessions", "memories", "skipped"})
            )
    return True


async def _discard(store: Store, user_id: str) -> None:
    async with store.transaction(user_id) as transaction:
        if await repository.unstage_all(transaction):
            transaction.delete_words()
