"""The model-labelled examples in `examples/`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from heartkeep_perception.preprocessing import plain

FOLDER = Path(__file__).parent / "examples"
FILES = ("social*.txt", "feelings*.txt")
NETWORK_FILES = ("social.txt", "feelings.txt")
"""The network learns only these, so that the rest can calibrate what is built on it."""
POLARITY = {"neutral": "neutral", "hopefulness": "positive", "relief": "positive"}


@dataclass(frozen=True)
class Example:
    """`labels` names a head's right answers; a head that it leaves out learns nothing from this example."""

    text: str
    labels: dict[str, tuple[str, ...]]
    weight: float = 1.0

    @property
    def wording(self) -> str:
        return plain(self.text)


def written(files: Sequence[str] = FILES) -> list[Example]:
    return [example for names in files for file in sorted(FOLDER.glob(names)) for example in _parse(file)]


def _parse(file: Path) -> Iterator[Example]:
    labels: dict[str, tuple[str, ...]] = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            pairs = (pair.split("=") for pair in line.strip("[]").split())
            labels = _with_defaults({head: tuple(values.split(",")) for head, values in pairs})
        elif line and not line.startswith("#"):
            yield from (Example(text, labels) for text in line.split(" | "))


def _with_defaults(labels: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    if "feeling" not in labels:
        return labels
    polarity = POLARITY.get(labels["feeling"][0], "negative")
    intent = {"positive": "share_joy", "negative": "vent", "neutral": "chat"}[polarity]
    return {"polarity": (polarity,), "intent": (intent,), "act": ("none",)} | labels
