"""`heartkeep reindex`."""

import asyncio

import typer

from heartkeep.problems import FolderInUse, Misconfigured, Problem
from heartkeep.runtime.settings import Settings, load_settings
from heartkeep_cli.options import DataDir, Url, connected, fail

LONG_SECONDS = 3600


def reindex(data_dir: DataDir = None, url: Url = None) -> None:
    """Rebuild the vector index from the database: directly, or through the gateway that is using it."""
    try:
        count = None if url else asyncio.run(_directly(load_settings(data_dir=data_dir), named=data_dir is not None))
    except (Misconfigured, Problem) as error:
        fail(str(error))
    if count is None:
        with connected(url, LONG_SECONDS) as client:
            count = client.reindex().memories
    typer.echo(f"Indexed {count} memories.")


async def _directly(settings: Settings, named: bool) -> int | None:
    from heartkeep_memory.service import open_memory
    from heartkeep_memory.storage.database import FILE_NAME

    if settings.database_url is None and not (settings.data_dir / FILE_NAME).exists():
        if named:
            raise Misconfigured(f"{settings.data_dir} is not a Heartkeep data folder: it has no {FILE_NAME}")
        return None
    try:
        async with open_memory(settings) as memory:
            return await memory.retrieval.reindex()
    except FolderInUse:
        return None
