"""Which of a transcript's named speakers is the user."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from heartkeep_gateway.importing.field_names import spelling

_ONESELF = frozenset({"user", "human", "me", "myself", "self", "i", "you", "yo", "ich", "moi", "我", "用户"})


@dataclass(frozen=True)
class UserNames:
    spellings: frozenset[str] = frozenset()

    def include(self, name: str | None) -> bool:
        return _speaker(name) in (None, *self.spellings)


def find_user(
    sessions: Iterable[Iterable[str | None]], user_id: str, stated: Collection[str], known_names: Collection[str]
) -> UserNames:
    """`sessions` has the `name` of each message in the user's role, and `stated` the file's `user_name` values.

    In doubt a speaker is someone else: their words stay searchable, while a stranger's facts would be believed.
    """
    casts = [set(map(_speaker, names)) for names in sessions]
    speakers = frozenset(speaker for cast in casts for speaker in cast if speaker is not None)
    for names in (stated, [user_id], known_names):
        if matching := speakers.intersection(map(_speaker, names)):
            return UserNames(matching)
    # One name is the user's, unless the file calls the user something else, or has them speak beside it.
    alone = len(speakers) == 1 and not stated and all(len(cast) <= 1 for cast in casts)
    return UserNames(speakers if alone else frozenset())


def _speaker(name: str | None) -> str | None:
    """None for no name, or one by which people label themselves."""
    written = spelling(name) if name and any(map(str.isalnum, name)) else name
    return None if not written or written in _ONESELF else written
