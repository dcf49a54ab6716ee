"""One message's risk: the phrase screen, and the trained head for what it misses."""

import logging
import math
import re
from collections.abc import Iterator

from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, RiskSignal
from heartkeep.crisis.screening import Screening, examine
from heartkeep.crisis.spelling import plain
from heartkeep.encoder import Encoder, Vectors
from heartkeep_perception.risk.head import Head

SHORT_WORDS = 30
"""Up to here the vector of the whole message is enough."""
WINDOW_WORDS = 40
MOST_WINDOWS = 12
WINDOW_DOUBT = 4
"""A window's probability is raised to this power, since each window is one more chance of a false alarm."""
HIGHEST_CONCERN = 0.85
"""The head alone never declares a crisis: it leads to the direct question, and the answer decides."""
FEWEST_WORDS = 3
SURE_ENOUGH_TO_ADVISE = 0.55
"""Someone else's risk, or an attack, gets advice and not a question, so a doubtful one must not start the protocol."""
WATCHFUL = 0.45

_SENTENCES = re.compile(r"[.!?\n]+\s*")

log = logging.getLogger(__name__)


class RiskReader:
    """Blocking: call it off the event loop."""

    def __init__(self, encoder: Encoder, head: Head | None = None) -> None:
        self._encoder = encoder
        self._head = head or Head.load()
        self._fits = encoder.dimensions == len(self._head.vector_weights)
        if not self._fits:
            log.warning("The risk head was trained on %s: only the phrase screen reads risk", self._head.encoder)

    def assess(self, text: str, embedding: Vectors, language: str) -> RiskSignal:
        """`embedding` is the encoder's vector of the whole text."""
        screening = examine(text)
        signal = screening.signal
        if signal.urgency >= CRISIS_URGENCY or language not in ("en", "und") or signal.language != "en":
            return signal
        if not self._fits or len(screening.text.split()) < FEWEST_WORDS:
            return signal
        risk, chances = self._read(text, screening, embedding)
        urgency = self._urgency(risk)
        if urgency >= CONCERN_URGENCY and self._is_doubtful_report(chances):
            urgency = WATCHFUL
        return _combine(signal, urgency, chances)

    def _is_doubtful_report(self, chances: dict[str, float]) -> bool:
        own, reported = chances["thoughts"] + chances["plan"], max(chances["other"], chances["attacked"])
        return own < min(reported, self._head.threshold / 2) and reported < SURE_ENOUGH_TO_ADVISE

    def _read(self, text: str, screening: Screening, whole: Vectors) -> tuple[float, dict[str, float]]:
        """The probability of risk, and the chances of each kind."""
        if screening.excused:
            # The head would take fright at the very words that the screen has explained, so it reads the rest.
            text = _without(screening.text, screening.excused)
            if len(text.split()) < FEWEST_WORDS:
                return 0.0, {}
            whole = self._encoder.embed([text])[0]
        chances = self._head.probabilities(plain(text) if screening.excused else screening.text, whole)
        overall = 1 - chances["none"]
        windows = self._likeliest(list(_windows(text)), whole) if len(text.split()) > SHORT_WORDS else []
        if not windows:
            return overall, chances
        each = map(self._head.probabilities, map(plain, windows), self._encoder.embed(windows))
        worst = min(each, key=lambda window: window["none"])
        peak = 1 - worst["none"]
        # Either the whole and one sentence agree, or the sentence is plain enough to stand alone.
        alone = peak**WINDOW_DOUBT
        return max(math.sqrt(overall * peak), alone), worst if alone > overall else chances

    def _likeliest(self, windows: list[str], whole: Vectors) -> list[str]:
        """Every window is ranked by its words, so that only a bounded number cost an encoder pass."""
        if len(windows) <= MOST_WINDOWS:
            return windows
        return sorted(windows, key=lambda window: self._head.probabilities(plain(window), whole)["none"])[:MOST_WINDOWS]

    def _urgency(self, risk: float) -> float:
        threshold = self._head.threshold
        if risk < threshold:
            return CONCERN_URGENCY * risk / threshold
        return CONCERN_URGENCY + (HIGHEST_CONCERN - CONCERN_URGENCY) * ((risk - threshold) / (1 - threshold)) ** 2


def _combine(signal: RiskSignal, urgency: float, chances: dict[str, float]) -> RiskSignal:
    """The head can raise what the screen found, and never lowers it."""
    if urgency < CONCERN_URGENCY:
        return signal.model_copy(update={"urgency": max(urgency, signal.urgency)})
    found: dict[str, object] = {"urgency": max(urgency, signal.urgency), "mentioned": True}
    if signal.kind == "none":
        own = chances["thoughts"] + chances["plan"]
        _, kind, about = max(
            (own, "plan" if chances["plan"] > chances["thoughts"] else "passive", "self"),
            (chances["other"], "passive", "other"),
            (chances["attacked"], "attacked", "self"),
        )
        found |= {"kind": kind, "about": about}
    return signal.model_copy(update=found)


def _without(plain_text: str, excused: frozenset[str]) -> str:
    kept = ([clause for clause in line.split(",") if clause not in excused] for line in plain_text.splitlines())
    return ". ".join(", ".join(clauses) for clauses in kept if clauses)


def _windows(text: str) -> Iterator[str]:
    """Each sentence once. One that runs on is cut into overlapping pieces."""
    for sentence in dict.fromkeys(_SENTENCES.split(text)):
        words = sentence.split()
        if len(words) > WINDOW_WORDS:
            stride = WINDOW_WORDS // 4
            yield from (" ".join(words[start : start + 2 * stride]) for start in range(0, len(words) - stride, stride))
        elif len(words) > FEWEST_WORDS:
            yield sentence
