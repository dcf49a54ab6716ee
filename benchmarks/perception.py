"""Emotion, calibration, topic and speed of the real reader: `python -m benchmarks.perception DATA`."""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from heartkeep.contracts.reading import Emotion, Reading
from heartkeep.network.reading import load_network
from heartkeep.runtime.encoder import Encoder, load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.reader import Reader

Row = dict[str, Any]

EMOTION_SETS = ("goemotions", "xed", "empathetic", "esconv")
BINS = 10
TIMED_MESSAGES = 300
SHORT_CHARACTERS = 120
TOPICS = {
    "sad": {
        "work": {"work"},
        "school": {"study"},
        "money": {"money"},
        "family": {"family"},
        "relationships": {"romance", "friendship"},
        "health": {"health"},
        "emotional_turmoil": {"self"},
        "everyday_decisions": {"everyday"},
        "other": {"everyday"},
    },
    "esconv": {
        "job crisis": {"work"},
        "academic pressure": {"study"},
        "breakup with partner": {"romance"},
        "problems with friends": {"friendship"},
        "ongoing depression": {"self", "health"},
    },
}


def top(emotion: Emotion) -> str | None:
    """A flat distribution names no emotion, and so is a miss."""
    return emotion.dominant if len(set(emotion.distribution.values())) > 1 else None


def macro_f1(guesses: Sequence[str | None], gold: Sequence[Sequence[str]]) -> float:
    """A miss is one false positive, and one false negative shared among the gold labels."""
    right = Counter(guess for guess, labels in zip(guesses, gold, strict=True) if guess in labels)
    wrong = dict.fromkeys({label for labels in gold for label in labels}, 0.0)
    for guess, labels in zip(guesses, gold, strict=True):
        if guess not in labels:
            for label in wrong:
                wrong[label] += (label == guess) + (label in labels) / len(labels)
    return statistics.mean(2 * right[label] / (2 * right[label] + wrong[label] or 1) for label in wrong)


def calibration_error(confidences: Sequence[float], hits: Sequence[bool]) -> float:
    gaps = [0.0] * BINS
    for confidence, hit in zip(confidences, hits, strict=True):
        gaps[min(int(confidence * BINS), BINS - 1)] += confidence - hit
    return sum(map(abs, gaps)) / len(hits)


def report_emotion(name: str, read: Sequence[tuple[Row, Reading]]) -> None:
    guesses, gold = [top(reading.emotion) for _, reading in read], [row["labels"] for row, _ in read]
    hits = [guess in labels for guess, labels in zip(guesses, gold, strict=True)]
    error = calibration_error([reading.emotion.confidence for _, reading in read], hits)
    english = statistics.mean(reading.language == "en" for _, reading in read)
    print(
        f"emotion {name:11} n={len(hits):<5} accuracy {statistics.mean(hits):.3f}  macro-F1 "
        f"{macro_f1(guesses, gold):.3f}  calibration error {error:.3f}  read as English {english:.3f}"
    )


def report_topic(name: str, read: Sequence[tuple[Row, Reading]]) -> None:
    hits = [reading.topic.category in TOPICS[name][row["topic"]] for row, reading in read]
    print(f"topic   {name:11} n={len(hits):<5} accuracy {statistics.mean(hits):.3f}")


def report_speed(reader: Reader, encoder: Encoder, texts: Sequence[str]) -> None:
    def seconds(work: Callable[[Any], object], given: object) -> float:
        start = time.perf_counter()
        work(given)
        return time.perf_counter() - start

    pairs = [(seconds(encoder.embed, [text]), seconds(reader.read, text)) for text in texts]
    one_pass, whole = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"speed   a reading takes {whole / one_pass:.2f} encoder passes ({whole * 1e3:.1f} / {one_pass * 1e3:.1f} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder for each set")
    parser.add_argument("--split", default="dev")
    given = parser.parse_args()
    files = {name: given.data / name / f"{given.split}.jsonl" for name in (*EMOTION_SETS, *TOPICS)}
    if missing := [str(file) for file in files.values() if not file.is_file()]:
        parser.error(f"missing: {', '.join(missing)}")
    sets = {name: [json.loads(line) for line in file.read_bytes().splitlines()] for name, file in files.items()}
    encoder = load_encoder(Settings().encoder)
    reader = Reader(load_network(), encoder)
    for name in EMOTION_SETS:
        report_emotion(name, [(row, reader.read(row["text"]).reading) for row in sets[name] if row["labels"]])
    for name, known in TOPICS.items():
        report_topic(name, [(row, reader.read(row["text"]).reading) for row in sets[name] if row["topic"] in known])
    short = [row["text"] for row in sets["empathetic"] if len(row["text"]) <= SHORT_CHARACTERS]
    report_speed(reader, encoder, short[:TIMED_MESSAGES])


if __name__ == "__main__":
    main()
