"""Relating texts by their meanings, which are slow to make and so are kept for a while."""

import asyncio
import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager

import numpy as np
from numpy.typing import NDArray

from heartkeep.network.reading import Network, Shares
from heartkeep_memory.storage.scope import batches
from heartkeep_memory.storage.transaction import Transaction

Pair = tuple[str, str]
"""A probe and a memory."""
Relations = dict[Pair, Shares]
Meaning = NDArray[np.float16]

MOST_BYTES = 15 * 2**20
MOST_SHARES = 20_000
READ_CHARACTERS = 1000
"""More than the network's first window holds."""
RELATED_AT_ONCE = 16


class Meanings:
    def __init__(self, network: Network, most_bytes: int = MOST_BYTES) -> None:
        self._network = network
        self._most_bytes = most_bytes
        self._held: OrderedDict[tuple[str, bytes], Meaning] = OrderedDict()
        self._shares: OrderedDict[tuple[str, str, bytes, bytes], float] = OrderedDict()
        self._bytes = 0
        self._drops = 0

    def apart(self) -> "Meanings":
        """With a cache of its own, for words that must leave nothing behind."""
        return Meanings(self._network)

    async def score(
        self, user_id: str, relation: str, asked: str, texts: Sequence[str], passes: int | None = None
    ) -> dict[str, float]:
        """By text, as `relate` does. What was `asked` may be private, so its meaning is not kept."""
        related = await self.relate(user_id, [(asked, text) for text in texts], passes, unkept={asked} - set(texts))
        return {text: shares[relation] for (_, text), shares in related.items()}

    async def standing(
        self, user_id: str, relation: str, pairs: Sequence[Pair], unkept: Collection[str] = ()
    ) -> dict[Pair, float]:
        """For pairs that come up at every turn, such as a boundary and a card. The answers are kept too."""
        keys = {pair: (user_id, relation, _digest(pair[0]), _digest(pair[1])) for pair in pairs}
        found = {pair: self._shares[key] for pair, key in keys.items() if key in self._shares}
        drops = self._drops
        related = await self.relate(user_id, [pair for pair in keys if pair not in found], unkept=unkept)
        found |= {pair: shares[relation] for pair, shares in related.items()}
        for pair, share in found.items() if drops == self._drops else ():
            if not any(text in unkept for text in pair):
                self._shares[keys[pair]] = share
                self._shares.move_to_end(keys[pair])
        while len(self._shares) > MOST_SHARES:
            self._shares.popitem(last=False)
        return found

    async def relate(
        self, user_id: str, pairs: Sequence[Pair], passes: int | None = None, unkept: Collection[str] = ()
    ) -> Relations:
        """Give the likeliest pairs first: once `passes` texts have been read, any that needs another is left out."""
        keys = {text: (user_id, _digest(text)) for pair in pairs for text in pair}
        known = {text: self._held[key] for text, key in keys.items() if key in self._held}
        unread: set[str] = set()
        afforded = []
        for pair in dict.fromkeys(pairs):
            needed = {text for text in pair if text not in known} - unread
            if passes is None or len(unread) + len(needed) <= passes:
                unread |= needed
                afforded.append(pair)
        if not afforded:
            return {}
        drops = self._drops
        relations, meanings = await asyncio.to_thread(self._relate, afforded, known, unread)
        if drops == self._drops:  # Or else some of these may have been forgotten meanwhile.
            for text in meanings.keys() - unkept:
                self._keep(keys[text], meanings[text])
        return relations

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        """A meaning could betray its words, so a user's all go when any words do."""
        yield
        if transaction.erased or transaction.deleted_words is not None:
            self._drops += 1
            for key in [key for key in self._held if key[0] == transaction.user_id]:
                self._bytes -= self._held.pop(key).nbytes
            for pair in [pair for pair in self._shares if pair[0] == transaction.user_id]:
                del self._shares[pair]

    def _relate(
        self, pairs: Sequence[Pair], known: Mapping[str, Meaning], unread: Collection[str]
    ) -> tuple[Relations, dict[str, Meaning]]:
        made = {text: self._network.meaning(text[:READ_CHARACTERS]).astype(np.float16) for text in unread}
        meanings = {**known, **made}
        by_probe = defaultdict(list)
        for probe, text in sorted(pairs, key=lambda pair: len(meanings[pair[1]])):  # Like lengths need less padding.
            by_probe[probe].append(text)
        relations: Relations = {}
        for probe, texts in by_probe.items():
            for batch in batches(texts, RELATED_AT_ONCE):
                first, *others = (meanings[text].astype(np.float32) for text in (probe, *batch))
                relations.update(
                    zip(((probe, text) for text in batch), self._network.relate(first, others), strict=True)
                )
        return relations, meanings

    def _keep(self, key: tuple[str, bytes], meaning: Meaning) -> None:
        self._bytes += 0 if key in self._held else meaning.nbytes
        self._held[key] = meaning
        self._held.move_to_end(key)
        while self._bytes > self._most_bytes:
            self._bytes -= self._held.popitem(last=False)[1].nbytes


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text[:READ_CHARACTERS].encode(errors="replace"), digest_size=16).digest()
