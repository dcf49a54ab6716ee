"""From the bytes of a file, in any encoding that JSON allows, to its text."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from heartkeep.problems import Invalid
from heartkeep.runtime.pacing import give_way

PIECE = 2**15
MOST_MARKS = 6_000_000
"""Commas and opening brackets: more than 50 MB of one-letter messages has."""


class Text:
    """It is never whole in memory, where one emoji would make it four times as large as the file."""

    def __init__(self, open_bytes: Callable[[], IO[bytes]]) -> None:
        self._open_bytes = open_bytes
        with open_bytes() as file:
            self._encoding = json.detect_encoding(file.read(4))

    def opening(self, characters: int) -> str:
        with self._open() as file:
            return file.read(characters)

    def pieces(self) -> Iterator[str]:
        with self._open() as file:
            while piece := file.read(PIECE):
                give_way()
                yield piece

    def lines(self) -> Iterator[str]:
        with self._open() as file:
            yield from file

    def count(self, marks: str) -> int:
        return sum(piece.count(mark) for piece in self.pieces() for mark in marks)

    @contextmanager
    def _open(self) -> Iterator[IO[str]]:
        with io.TextIOWrapper(self._open_bytes(), self._encoding, newline="") as file:
            try:
                yield file
            except UnicodeDecodeError as error:
                raise Invalid(
                    f"the file is not text, or its encoding is not {self._encoding.removesuffix('-sig').upper()} "
                    f"(see byte {file.buffer.tell() - len(error.object) + error.start}) and another would have to be "
                    "guessed; save it as UTF-8"
                ) from None
