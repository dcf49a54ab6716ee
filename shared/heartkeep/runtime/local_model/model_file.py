"""The GGUF file that `HEARTKEEP_LOCAL_MODEL` names, on disk or on the model hub."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import httpx
from filelock import FileLock, Timeout
from huggingface_hub import cached_assets_path, constants, get_hf_file_metadata, get_token, hf_hub_url
from huggingface_hub.errors import EntryNotFoundError, OfflineModeIsEnabled, RepositoryNotFoundError
from tqdm import tqdm

from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.local_model.machine import require_disk, require_memory

OnProgress = Callable[[int, int], None]
"""Takes the bytes on disk, and the bytes in all."""

SILENCE_SECONDS = 30
SHA256_DIGITS = 64


def locate(source: str) -> tuple[Path, str | None]:
    """Where the file is or will be, and the address to fetch it from if it is not there yet."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (`Path.expanduser` raises for an unknown user)
    if path.is_file():
        return path, None
    parts = source.split("/", 2)
    if len(parts) < 3 or source.startswith(("/", ".", "~")) or not all(parts) or path.exists():
        raise Misconfigured(
            f"HEARTKEEP_LOCAL_MODEL: there is no file {source}. Give a GGUF file's path, or owner/repository/file."
        )
    repository, name = "/".join(parts[:2]), parts[2]
    try:
        url = hf_hub_url(repository, name, endpoint=os.environ.get("HF_ENDPOINT", "").rstrip("/") or None)
    except ValueError:
        raise Misconfigured(f"HEARTKEEP_LOCAL_MODEL: {source} is neither a file nor a name on the model hub.") from None
    folder = cached_assets_path("heartkeep", "models", repository, assets_dir=os.environ.get("HF_ASSETS_CACHE"))
    path = folder / name.replace("/", "--")
    return path, None if path.is_file() else url


def require_gguf(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise Misconfigured(f"{path} is not a GGUF file. Set HEARTKEEP_LOCAL_MODEL to a chat model in that format.")


async def obtain(source: str, on_progress: OnProgress) -> Path:
    """`Unavailable` is worth another try, which goes on from where this one stopped."""
    try:
        path, url = locate(source)
        if url:
            with FileLock(f"{path}.lock", timeout=0):
                await _download(source, url, path, on_progress)
        require_gguf(path)
    except Timeout:
        raise Unavailable("Another Heartkeep is downloading the model.") from None
    except OSError as error:
        raise Misconfigured(f"Cannot use {error.filename or source}: {error.strerror}.") from None
    return path


async def _download(source: str, url: str, path: Path, on_progress: OnProgress) -> None:
    # Not `hf_hub_download`, which throws a partial file away when its process ends.
    size, etag = await asyncio.to_thread(_describe, source, url)
    partial = _partial_file(path, etag, size)
    require_disk(path.parent, size - _size(partial))
    require_memory(size)
    if _size(partial) < size:
        try:
            await _fetch_rest(url, partial, size, on_progress)
        except httpx.HTTPError as error:
            raise Unavailable(f"The model's download broke off ({type(error).__name__}), and will resume.") from None
    await asyncio.to_thread(_keep_if_sound, partial, path, size, etag)


def _describe(source: str, url: str) -> tuple[int, str]:
    elsewhere = "set HEARTKEEP_LOCAL_MODEL to a GGUF file's path"
    try:
        found = get_hf_file_metadata(url, timeout=10)
    except (EntryNotFoundError, RepositoryNotFoundError):
        raise Misconfigured(
            f"HEARTKEEP_LOCAL_MODEL: there is no file {source}, on disk or on the model hub. "
            "A private or gated one needs HF_TOKEN."
        ) from None
    except OfflineModeIsEnabled:
        raise Misconfigured(f"HF_HUB_OFFLINE forbids fetching {source}. Unset it, or {elsewhere}.") from None
    except Exception as error:  # The hub's library has changed its HTTP client, and so its errors, between versions.
        raise Unavailable(
            f"Could not get {source} from the model hub ({type(error).__name__}). Check the network, or {elsewhere}."
        ) from None
    if not (found.size and found.etag):
        raise Unavailable(f"The model hub gave no size or ETag for {source}. Check HF_ENDPOINT, or {elsewhere}.")
    return found.size, found.etag


def _partial_file(path: Path, etag: str, size: int) -> Path:
    """Named for the file's version, so that halves of two are never joined."""
    partial = path.with_name(f"{path.name}.{hashlib.sha256(f'{etag} {size}'.encode()).hexdigest()[:12]}.part")
    for other in path.parent.glob("*.part"):
        if other != partial and other.name.startswith(f"{path.name}."):
            other.unlink()
    partial.touch()
    return partial


def _size(path: Path) -> int:
    return path.stat().st_size


async def _fetch_rest(url: str, partial: Path, size: int, on_progress: OnProgress) -> None:
    headers = {"Range": f"bytes={_size(partial)}-", "Accept-Encoding": "identity"}
    if not constants.HF_HUB_DISABLE_IMPLICIT_TOKEN and (token := get_token()):
        headers["Authorization"] = f"Bearer {token}"
    async with (
        httpx.AsyncClient(follow_redirects=True, timeout=SILENCE_SECONDS) as http,
        http.stream("GET", url, headers=headers) as response,
    ):
        response.raise_for_status()
        with (
            partial.open("ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as file,
            tqdm(desc="Model", total=size, initial=file.tell(), unit="B", unit_scale=True, disable=None) as bar,
        ):
            async for chunk in response.aiter_bytes():
                bar.update(file.write(chunk))
                on_progress(file.tell(), size)
    if _size(partial) < size:
        raise httpx.ReadError("the file ended early")


def _keep_if_sound(partial: Path, path: Path, size: int, etag: str) -> None:
    """The hub's ETag for a large file is its SHA-256."""
    with partial.open("rb") as file:
        sound = len(etag) != SHA256_DIGITS or hashlib.file_digest(file, "sha256").hexdigest() == etag
    if not sound or _size(partial) != size:
        partial.unlink()
        raise Misconfigured(f"The download of {path.name} did not match its checksum, and was deleted. Start again.")
    partial.replace(path)
