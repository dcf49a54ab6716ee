"""The vector index. It holds numbers and hashes, never text, and SQL can always rebuild it."""

import hashlib
from collections.abc import Sequence
from typing import Protocol

from heartkeep.runtime.encoder import Vectors

TENANT_FIELD = "tenant"


class VectorIndex(Protocol):
    name: str
    capacity: int | None
    """The most points that it should be given."""

    async def prepare(self) -> bool:
        """Create the store if it is missing, and say whether it was."""

    async def put(self, user_id: str, points: Sequence[int], vectors: Vectors) -> None: ...

    async def nearest(self, user_id: str, vector: Vectors, limit: int) -> list[int]:
        """That user's points by falling dot product."""

    async def delete(self, points: Sequence[int]) -> None: ...

    async def delete_user(self, user_id: str) -> None: ...

    async def count(self) -> int: ...

    async def points(self, user_id: str | None = None) -> set[int]:
        """That user's, or everyone's."""

    async def clear(self) -> None: ...

    async def close(self) -> None: ...


def tenant_of(user_id: str) -> str:
    """A hash, because a user id may be an email address and a deleted payload stays on disk."""
    return hashlib.blake2b(user_id.encode(), digest_size=16).hexdigest()


def point_of(user_id: str, card_id: str) -> int:
    digest = hashlib.blake2b(f"{user_id}\n{card_id}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 1
