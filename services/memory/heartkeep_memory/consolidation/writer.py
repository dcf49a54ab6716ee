"""Storing what a model made of a batch."""

from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparison
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.consolidation import grounding
from heartkeep_memory.consolidation.batch import Batch
from heartkeep_memory.consolidation.grounding import Source
from heartkeep_memory.consolidation.operations import Revision
from heartkeep_memory.consolidation.prompt import Notes
from heartkeep_memory.meanings.cache import Relations
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.sessions.summaries import Account
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import summary_id
from heartkeep_memory.storage.transaction import Transaction

_NOT_WORDS = {"origins", "message_ids", "spans", "said_at", "sensitivity", "resolved", "closed_at"}


async def write(transaction: Transaction, batch: Batch, notes: Notes, relations: Relations) -> None:
    revision = Revision(batch, relations)
    for operation in notes.ops:
        revision.apply(operation)
    summary = summary_id(transaction.user_id, batch.session_id)
    buried = await tombstones.buried(transaction, map(tombstones.of_id, [summary, *revision.added]))
    await _write_facts(transaction, batch, revision, {one for one in revision.added if tombstones.of_id(one) in buried})
    if tombstones.of_id(summary) not in buried and (account := _account(batch, notes.summary)):
        await lifecycle.summarise(transaction, batch.session_id, account)


async def _write_facts(transaction: Transaction, batch: Batch, revision: Revision, forgotten: set[str]) -> None:
    texts = {card.id: card.text for card in (*batch.related, *batch.unshown)}
    changed = [revision.cards[one] for one in revision.changed]
    reworded = [card for card in changed if card.text != texts[card.id]]
    skipped = forgotten | {row.id for row in await cards.rows(transaction, revision.added)}
    added = [revision.cards[one] for one in revision.added if one not in skipped]
    for card in changed:
        await cards.change(transaction, [] if card in reworded else [card.id], **card.model_dump(include=_NOT_WORDS))
    await cards.rewrite(transaction, reworded)
    await cards.add(transaction, added)
    writer = CardWriter(transaction, Comparison())
    for old, successor in revision.ended.items():
        if successor not in forgotten:
            await writer.end(revision.cards[old], by=revision.cards[successor])
    await writer.write()
    for card in (*reworded, *added):
        transaction.announce("memory.saved", card.said_at, memory_id=card.id, session_id=batch.session_id)


def _account(batch: Batch, summary: str) -> Account | None:
    told = [*batch.messages, *filter(None, [batch.summary])]
    context = [*(Source(card.id, card.text, card.sensitivity) for card in batch.related), *batch.questions.values()]
    text, borrowed = grounding.summary(summary, [card.text for card in told], context)
    if not text:
        return None
    sources = [*(batch.summary.derived_from if batch.summary else []), *(source.id for source in borrowed)]
    sensitivities = [*(card.sensitivity for card in told), *(source.sensitivity for source in borrowed)]
    return Account(text, sources, max(sensitivities))
