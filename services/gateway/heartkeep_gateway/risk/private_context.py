"""The ends of a user's latest private messages, so that a thought split over several is still read as one."""

import asyncio

HELD_SECONDS = 120.0
HELD_MESSAGES = 2
HELD_CHARACTERS = 120


class PrivateContext:
    """In this process only, and only for moments."""

    def __init__(self, seconds: float = HELD_SECONDS) -> None:
        self._seconds = seconds
        self._held: dict[str, tuple[list[str], asyncio.TimerHandle]] = {}

    def follow(self, user_id: str, message: str) -> list[str]:
        """Those before this one, which is held in its turn. One that is sent again does not follow itself."""
        end, earlier = message[-HELD_CHARACTERS:], self.drop(user_id)
        earlier = earlier[:-1] if earlier[-1:] == [end] else earlier[-HELD_MESSAGES:]
        self._held[user_id] = [*earlier, end], asyncio.get_running_loop().call_later(self._seconds, self.drop, user_id)
        return earlier

    def drop(self, user_id: str) -> list[str]:
        if user_id not in self._held:
            return []
        messages, expiry = self._held.pop(user_id)
        expiry.cancel()
        return messages
