"""The conversation files in ChatGPT's zip. Nothing else in it is unpacked, and nothing is written to disk."""

import io
import re
import struct
import zlib
from collections.abc import Callable
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.access.request_checks import IMPORT_LIMIT, MEGABYTE

Opener = Callable[[], IO[bytes]]

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
_CONVERSATIONS = re.compile(r"conversations(?:-[0-9]{1,9})?\.json", re.IGNORECASE)
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OverflowError, ValueError)


def recognises(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def conversation_files(content: bytes) -> list[tuple[str, Opener]]:
    """Each with its name, once all have been found whole. They are unpacked as they are read."""
    try:
        archive, room = ZipFile(io.BytesIO(content)), IMPORT_LIMIT
        for entry in (wanted := _wanted(archive)):
            room -= _unpacked_size(archive, entry, room)
        return [(_name(entry), partial(archive.open, entry)) for entry in wanted]
    except _DAMAGE:
        raise Invalid("the zip is damaged or incomplete; download it again") from None


def _name(entry: ZipInfo) -> str:
    return entry.filename.replace("\\", "/").rpartition("/")[2]


def _wanted(archive: ZipFile) -> list[ZipInfo]:
    """In any folder. macOS's shadow copies start with `._`, so they do not match."""
    if wanted := [entry for entry in archive.infolist() if _CONVERSATIONS.fullmatch(_name(entry))]:
        return sorted(wanted, key=_name)
    if {"xl/workbook.xml", "content.xml"}.intersection(archive.namelist()):
        raise Invalid("the file is a spreadsheet or an office document; save it as CSV UTF-8")
    raise Invalid(
        "the zip holds no conversations.json or conversations-NNN.json, so it is not a ChatGPT export; "
        "unpack it, and send one of its files"
    )


def _unpacked_size(archive: ZipFile, entry: ZipInfo, room: int) -> int:
    if entry.flag_bits & _ENCRYPTED:
        raise Invalid(f"the zip is encrypted; unpack it with its password, and send {_name(entry)}")
    # zipfile unpacks the other methods with no bound on what one read gives.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Invalid(f"the zip is compressed by another method than Deflate; unpack it, and send {_name(entry)}")
    size = 0
    with archive.open(entry) as file:
        while chunk := file.read(MEGABYTE):
            size += len(chunk)
            if size > room:
                raise TooLarge(
                    f"the zip's conversations unpack to more than the limit of {IMPORT_LIMIT // MEGABYTE} MB; "
                    "unpack it, and send them in smaller files"
                )
    return size
