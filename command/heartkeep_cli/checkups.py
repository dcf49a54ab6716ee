"""What `heartkeep doctor` checks. Each gives its finding, or raises with the fault and its cure. None stores data."""

import difflib
import os
import shutil
import uuid
from collections.abc import Awaitable, Callable

from redis.exceptions import RedisError
from sqlalchemy import text

from heartkeep import affect, crisis
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.crisis.countries import describe_country
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.llm import CutShort, Llm, LlmFailure
from heartkeep.runtime.local_model.client import local_model_status
from heartkeep.runtime.local_model.hosting import require_extra
from heartkeep.runtime.redis_server import connect, require_suitable
from heartkeep.runtime.settings import Settings
from heartkeep_cli.one_process import require_key_beyond_loopback
from heartkeep_gateway.app import describe_generator
from heartkeep_memory.storage.database import FILE_NAME, open_database
from heartkeep_memory.webhooks.receiver import open_receiver
from heartkeep_responder.policy.policy_file import PolicyFile

LEAST_FREE_MEGABYTES = 100
LLM_CURES = {
    "AuthenticationError": "Set the provider's key, such as OPENAI_API_KEY or ANTHROPIC_API_KEY.",
    "BadRequestError": "Name the provider too, as in openai/gpt-4o-mini or ollama_chat/llama3.1.",
    "NotFoundError": "Check the model's name, and that HEARTKEEP_API_BASE ends as the server expects (often /v1).",
    "RateLimitError": "The provider is limiting this key; check its quota.",
    "too slow": "Use a faster model, or raise HEARTKEEP_LLM_FIRST_TOKEN_SECONDS.",
}


async def check_settings(settings: Settings) -> str:
    known = ["HEARTKEEP_URL", *(f"HEARTKEEP_{name.upper()}" for name in Settings.model_fields)]
    for name in os.environ:
        if name.startswith("HEARTKEEP_") and name not in known and not name.startswith("HEARTKEEP_TEST_"):
            nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)[0]
            raise Misconfigured(f"{name} is not a setting, so it does nothing. Did you mean {nearest}?")
    require_key_beyond_loopback(settings)
    if settings.api_key_previous:
        return "a key is set, and the previous one is still accepted"
    return "a key is set" if settings.api_key else "no key is set, so only this machine can call"


async def check_files(settings: Settings) -> str:
    PolicyFile(settings.policy)
    affect.load_character(settings.character or "companion")
    crisis.load_lines(settings.crisis_lines)
    return "the policy, character and crisis lines are valid"


async def check_country(settings: Settings) -> str:
    return describe_country(settings.country, crisis.load_lines(settings.crisis_lines))


async def check_data_folder(settings: Settings) -> str:
    if settings.database_url and settings.qdrant_url:
        return "not used"
    folder = settings.data_dir.resolve()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise Misconfigured(f"{nearest} is not a folder that you can write to. Choose another with HEARTKEEP_DATA_DIR.")
    free = shutil.disk_usage(nearest).free // 2**20
    if free < LEAST_FREE_MEGABYTES:
        raise Misconfigured(f"only {free} MB is free at {folder}. Make room, or set HEARTKEEP_DATA_DIR.")
    return f"{folder}, with {free:,} MB free"


async def check_database(settings: Settings) -> str:
    if settings.database_url is None and not (settings.data_dir / FILE_NAME).exists():
        return "SQLite, to be made at the first start"
    try:
        async with open_database(settings) as database, database.read() as connection:
            verdict = await connection.scalar(text("PRAGMA quick_check(1)" if database.is_sqlite else "SELECT 'ok'"))
    except Unavailable as problem:
        cure = "Check HEARTKEEP_DATABASE_URL and that its server runs" if settings.database_url else "Restore a backup"
        raise Misconfigured(f"{problem.detail}. {cure}.") from None
    if verdict != "ok":
        raise Misconfigured("the SQLite file is damaged. Restore a backup.")
    return f"{database.name} answers"


async def check_redis(settings: Settings) -> str:
    if settings.redis_url is None:
        return "not set: events and locks stay in the process"
    try:
        async with connect(settings.redis_url) as redis:
            await require_suitable(redis)
            await redis.ping()
    except (RedisError, OSError) as error:
        raise Misconfigured(
            f"no answer ({type(error).__name__}). Check HEARTKEEP_REDIS_URL and that Redis runs."
        ) from None
    return "Redis answers"


async def check_index(settings: Settings) -> str:
    if settings.qdrant_url is None:
        return "Qdrant Edge, in the data folder"
    from qdrant_client.http.exceptions import ApiException

    from heartkeep_memory.retrieval import qdrant_server

    client = qdrant_server.connect(settings.qdrant_url, settings.qdrant_api_key)
    try:
        await client.get_collections()
    except (ApiException, ValueError) as error:
        cure = "Check HEARTKEEP_QDRANT_URL, HEARTKEEP_QDRANT_API_KEY and that Qdrant runs"
        raise Misconfigured(f"no answer from Qdrant ({type(error).__name__}). {cure}.") from None
    finally:
        await client.close()
    return "Qdrant answers"


async def check_encoder(settings: Settings) -> str:
    return f"{settings.encoder}, with {load_encoder(settings.encoder).dimensions} dimensions"


async def check_llm(settings: Settings) -> str:
    llm = Llm(settings)
    await llm.warm()
    for model in (name for name in settings.allowed_models if name != LOCAL):
        try:
            async for _ in llm.stream(
                [{"role": "user", "content": "Say hello."}], LlmConfig(model=model), max_tokens=16
            ):
                pass
        except CutShort:
            continue
        except LlmFailure as failure:
            usual = "Check HEARTKEEP_MODEL, the provider's key, and that HEARTKEEP_API_BASE is up."
            cure = next((cure for sign, cure in LLM_CURES.items() if sign in failure.detail), usual)
            raise Misconfigured(f"{model}: {failure.detail}. {cure}") from None
    if LOCAL in settings.allowed_models:
        return f"{describe_generator(settings)}. {await _check_local_model(settings)}"
    return describe_generator(settings)


async def _check_local_model(settings: Settings) -> str:
    """It is neither fetched nor loaded, since a server that runs it may be using the memory."""
    if settings.local_model_url and (status := await local_model_status(settings)):
        if status.state == "failed":
            raise Misconfigured(status.detail)
        return status.detail
    require_extra()
    from heartkeep.runtime.local_model.model_file import locate, require_gguf

    try:
        path, url = locate(settings.local_model)
        if url:
            return f"The first start will download it to {path.parent}"
        require_gguf(path)
    except OSError as error:
        raise Misconfigured(f"Cannot use {error.filename}: {error.strerror}.") from None
    return f"Its file is {path}"


async def check_webhook(settings: Settings) -> str:
    async with open_receiver(settings) as receiver:
        if receiver is None and (settings.webhook_secret or settings.webhook_events):
            raise Misconfigured("a secret or a list of events is set, but no receiver. Set HEARTKEEP_WEBHOOK_URL.")
        if receiver is None:
            return "not set: a crisis is sent to no one"
        now = utc_now()
        event = {"type": "webhook.test", "version": 1, "user_id": "doctor", "at": now, "event_id": uuid.uuid4().hex}
        if cause := await receiver.post(event, now):
            cure = "Check HEARTKEEP_WEBHOOK_URL, that the receiver runs, and that it has HEARTKEEP_WEBHOOK_SECRET"
            raise Misconfigured(f"the test event got {cause}. {cure}.")
    return "the receiver accepted a webhook.test event"


CHECKUPS: dict[str, Callable[[Settings], Awaitable[str]]] = {
    "settings": check_settings,
    "files": check_files,
    "country": check_country,
    "data folder": check_data_folder,
    "database": check_database,
    "redis": check_redis,
    "index": check_index,
    "encoder": check_encoder,
    "llm": check_llm,
    "webhook": check_webhook,
}
