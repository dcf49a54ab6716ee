"""Tell a file's format by its content, and read it into records."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from heartkeep.contracts.base import JsonObject
from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.importing.decoding import Text
from heartkeep_gateway.importing.field_names import spelling
from heartkeep_gateway.importing.formats import chatgpt, chatgpt_zip, csv_messages, csv_table, mem0, sillytavern
from heartkeep_gateway.importing.json_values import records_in
from heartkeep_gateway.importing.records import EXPORT_FORMAT, Record, parse_record
from heartkeep_gateway.importing.spool import Spool

UNKNOWN = (
    "the file's format is unknown; send a ChatGPT export, a SillyTavern chat, a mem0 list, a CSV whose header names "
    "columns such as timestamp and text, or Heartkeep's own JSON: an export, or records with a session_id"
)

_OPENING = 100_000
_JSON = re.compile(r'[\s\ufeff\x1a\x1e]*+(?:\Z|\{|\[\s*+(?:[][{"]|\Z))')
# These get the JSON reader's advice, unless they turn out to be a title above a header.
_MEANT_AS_JSON = re.compile(r"\s*+(?:\[|(?:```|//|/\*|#)[^{]*+\{)")
_CONTENTS = {"messages", "summary", "keymoments", "followuptopics"}


def parse_file(content: bytes, user_id: str | None = None) -> Spool[Record]:
    """`user_id` fills in for an export that names none, since memory reads the name from its content."""
    try:
        return Spool(_records(content, user_id))
    except RecursionError:  # Spooling a value takes more of the stack than reading it did.
        raise Invalid("the file is nested too deeply") from None


def _records(content: bytes, user_id: str | None) -> Iterator[Record]:
    if chatgpt_zip.recognises(content):
        return (record for file in chatgpt_zip.conversation_files(content) for record in _zipped(*file))
    text = Text(partial(io.BytesIO, content))
    opening = text.opening(_OPENING)
    if not _JSON.match(opening):
        if header := csv_table.find_header(text):
            return csv_messages.convert(header, text)
        if not _MEANT_AS_JSON.match(opening):
            raise Invalid(UNKNOWN)
    return _from_json(records_in(text), user_id)


def _zipped(name: str, open_bytes: chatgpt_zip.Opener) -> Iterator[Record]:
    try:
        for record in chatgpt.convert(records_in(Text(open_bytes))):
            yield record.model_copy(update={"place": f"{name}: {record.place}"})
    except (Invalid, TooLarge) as problem:
        raise type(problem)(f"{name}: {problem.detail}") from None


def _from_json(values: Iterator[object], user_id: str | None) -> Iterator[Record]:
    """The first value decides."""
    first = list(islice(values, 1))
    every = chain(first, values)
    if first and isinstance(first[0], dict) and not _is_ours(first[0]):
        for product in (chatgpt, sillytavern, mem0):
            if product.recognises(first[0]):
                records: Iterator[Record] = product.convert(every)
                return records
        if not _is_meant_as_ours(first[0]):
            raise Invalid(UNKNOWN)
    return (parse_record(number, value, user_id) for number, value in enumerate(every, 1))


def _is_ours(value: JsonObject) -> bool:
    """Whatever other keys it has."""
    keys = set(map(spelling, value))
    return value.get("format") == EXPORT_FORMAT or ("sessionid" in keys and bool(keys & _CONTENTS))


def _is_meant_as_ours(value: JsonObject) -> bool:
    """Near enough that naming the field at fault helps more."""
    return len({"sessionid", "userid", "timestamp", *_CONTENTS}.intersection(map(spelling, value))) > 1
