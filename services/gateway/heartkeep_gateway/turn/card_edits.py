"""Adding, correcting and forgetting a card outside a turn. Its words are screened as a message is."""

from collections.abc import Awaitable, Callable
from functools import partial

from heartkeep.contracts.api import Forgotten, WrittenCard
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Card, CardEdit
from heartkeep.contracts.characters import owner_of
from heartkeep.contracts.reading import Perceived
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.screening import gravest, screen_card


async def add(backend: Backend, space: str, edit: CardEdit) -> WrittenCard:
    write = backend.memory.cards.add
    return await _screened(backend, owner_of(space), edit, lambda perceived: write(space, edit, perceived, utc_now()))


async def correct(backend: Backend, user_id: str, card_id: str, edit: CardEdit) -> WrittenCard:
    async def write(perceived: Perceived) -> Card:
        backend.private_talks.end(user_id)
        correcting = partial(backend.memory.forgetting.correct_card, user_id, card_id, edit, perceived)
        return await backend.once_imported(user_id, correcting)

    return await _screened(backend, user_id, edit, write)


async def forget(backend: Backend, user_id: str, card_id: str) -> Forgotten:
    forgetting = partial(backend.memory.forgetting.forget_card, user_id, card_id)
    async with backend.coordination.lock(user_id):
        backend.private_talks.end(user_id)  # Its replies may quote the card.
        return Forgotten(memories_forgotten=await backend.once_imported(user_id, forgetting))


async def _screened(
    backend: Backend, user_id: str, edit: CardEdit, write: Callable[[Perceived], Awaitable[Card]]
) -> WrittenCard:
    """Whatever keeps the card from being written, words that show risk get the crisis reply."""
    try:
        [perceived] = await backend.perception.read([edit.text])
    except Exception as error:
        failure, by_phrases = as_problem(error), await gravest(backend, [edit.text], may_read=False)
        async with backend.coordination.lock(user_id):
            failure.extra |= await screen_card(backend, user_id, edit.text, by_phrases)
        raise failure from None
    async with backend.coordination.lock(user_id):
        screened = await screen_card(backend, user_id, edit.text, perceived)
        try:
            return WrittenCard(**dict(await write(perceived)), **screened)
        except Exception as error:
            failure = as_problem(error)
            failure.extra |= screened
            raise failure from None
