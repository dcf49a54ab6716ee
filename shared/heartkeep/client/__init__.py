"""The Python client. `operations` says what each call is; `transport` makes it, blocking or not."""

from heartkeep.client.operations import Operations
from heartkeep.client.transport import AsyncTransport, BlockingTransport


class Client(Operations, BlockingTransport):
    """A blocking client of a Heartkeep gateway. Use it in a `with` block, or call `close`."""


class AsyncClient(Operations, AsyncTransport):
    """The same calls as `Client`, awaited. Use it in an `async with` block, or await `close`."""
