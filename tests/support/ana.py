"""The user of most gateway tests, as the API and the stores show her."""

import asyncpg

ANA = "/api/users/ana"


def transcript(*messages, session_id="old", timestamp="2026-01-05T09:00:00Z", user="ana"):
    """A message is its content, or the whole object."""
    said = [{"role": "user", "content": one} if isinstance(one, str) else one for one in messages]
    return {"user_id": user, "session_id": session_id, "timestamp": timestamp, "messages": said}


async def cards(gateway, **query):
    """Newest first."""
    found, cursor = [], {}
    while True:
        page = await gateway.json("GET", f"{ANA}/memories", limit=500, **query, **cursor)
        found += page["items"]
        if not page["next"]:
            return found
        cursor = {"cursor": page["next"]}


async def texts(gateway, **query):
    return [card["text"] for card in await cards(gateway, **query)]


async def card_with(gateway, words, **query):
    """The one card that holds the words; a message itself only if its `kind` is asked for."""
    held = [card for card in await cards(gateway, **query) if words in card["text"]]
    (card,) = [card for card in held if query or card["kind"] != "episode"]
    return card


async def history(gateway):
    """Oldest first."""
    return (await gateway.json("GET", f"{ANA}/history", limit=500))["items"][::-1]


def in_files(gateway, *words, pattern="*"):
    files = (path for path in gateway.backend.settings.data_dir.rglob(pattern) if path.is_file())
    everything = b"\n".join(path.read_bytes().rstrip(b"\0") for path in files).lower()
    return [word for word in words if word.lower().encode() in everything]


async def left_of(gateway, *words, pattern="*"):
    """Those of the words that any route, event, file or table still holds."""
    settings = gateway.backend.settings
    paths = [f"{ANA}/{part}" for part in ("export", "history", "profile")] + ["/api/state?user_id=ana"]
    seen = [(await gateway.get(path)).text for path in paths] + [repr(await gateway.published())]
    if settings.database_url:
        connection = await asyncpg.connect(settings.database_url)
        for (table,) in await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
            seen += [row[0] for row in await connection.fetch(f"SELECT whole::text FROM {table} whole")]
        await connection.close()
    shown, filed = "\n".join(seen).lower(), in_files(gateway, *words, pattern=pattern)
    return [word for word in words if word.lower() in shown or word in filed]
