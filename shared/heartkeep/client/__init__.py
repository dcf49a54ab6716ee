"""The Python client. `operations` says what each call is; `transport` makes it, blocking or not."""

from heartkeep.client.own_model import AsyncOwnModel, BlockingOwnModel


class Client(BlockingOwnModel):
    """A blocking client of a Heartkeep gateway. Use it in a `with` block, or call `close`."""


class AsyncClient(AsyncOwnModel):
    """The same calls as `Client`, awaited. Use it in an `async with` block, or await `close`."""
