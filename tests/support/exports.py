"""Other products' files. The samples are model-written, in the shapes that those products write."""

import io
import json
import zipfile
from datetime import UTC
from pathlib import Path

from heartkeep.contracts.base import LATEST
from heartkeep.contracts.transfer import ImportedText
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.sessions import imported_session
from heartkeep_gateway.importing.speakers import UserNames

SAMPLES = Path(__file__).parents[1] / "gateway" / "import_samples"
CHATGPT, SILLYTAVERN, MEM0, CSV = (
    (SAMPLES / name).read_text("utf-8")
    for name in ("conversations.json", "sillytavern.jsonl", "mem0.json", "messages.csv")
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_bytes(file):
    return file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()


def whole(session):
    return session.head.model_copy(update={"texts": [ImportedText(**fields) for fields in session.texts]})


def sessions(file):
    records = [record for record in parse_file(as_bytes(file)) if record.messages != []]
    return [(record.user_id, whole(imported_session(record, UserNames(), UTC, LATEST))) for record in records]


def said(file):
    """Each text as (time, speaker or role, words)."""
    texts = [(session, text) for _, session in sessions(file) for text in session.texts]
    return [(f"{text.at or session.at:%m-%d %H:%M}", text.name or text.part, text.text) for session, text in texts]
