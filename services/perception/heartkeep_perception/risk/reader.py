"""One message's risk: the phrase screen, and the trained head and network for what it misses."""

import logging
import math
from collections.abc import Iterator

import numpy as np

from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, EMERGENCY_URGENCY, RiskSignal
from heartkeep.crisis.screening import Screening, examine
from heartkeep.crisis.spelling import plain
from heartkeep.runtime.encoder import Encoder, Vectors
from heartkeep.text.sentences import STOPS, sentences
from heartkeep_perception.risk.head import Head, probabilities
from heartkeep_perception.risk.network import RiskNetwork

SHORT_WORDS = 30
"""Up to here the vector of the whole message is enough."""
WINDOW_WORDS = 40
MOST_WINDOWS = 12
REREAD_WINDOWS = 3
WORTH_REREADING = 0.02
"""The network costs an encoder pass, so it reads only what the head gives this much chance of risk."""
NETWORK_SHARE = 0.45
WHOLE_SAY = 0.65
"""The whole message's weight against its worst sentence."""
WINDOW_DOUBT = 4
"""A window's probability is raised to this power, since each window is one more chance of a false alarm."""
HIGHEST_CONCERN = 0.85
"""The models' guess leads to the direct question, and the answer decides."""
SURE_OF_PLAN = 0.9
"""A plan that they are this sure of is a crisis without the question."""
FEWEST_WORDS = 3
SURE_ENOUGH_TO_ADVISE = 0.55
"""Someone else's risk, or an attack, gets advice and not a question, so a doubtful one must not start the protocol."""
WATCHFUL = 0.45

log = logging.getLogger(__name__)


class RiskReader:
    """Blocking: call it off the event loop."""

    def __init__(self, encoder: Encoder, head: Head | None = None, network: RiskNetwork | None = None) -> None:
        self._encoder = encoder
        self._head = head or Head.load()
        self._network = network or RiskNetwork(encoder)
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
        if min(risk, chances.get("plan", 0)) >= SURE_OF_PLAN and signal.about != "other" and not signal.denial:
            urgency = EMERGENCY_URGENCY if signal.means else CRISIS_URGENCY
            return signal.model_copy(update={"urgency": urgency, "kind": "plan", "about": "self", "mentioned": True})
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
        wording = plain(text) if screening.excused else screening.text
        logits = self._head.logits(wording, whole)
        if len(text.split()) <= SHORT_WORDS:
            chances = self._reread(wording, logits)
            return 1 - chances["none"], chances
        chances = probabilities(logits)
        overall = 1 - chances["none"]
        windows = self._likeliest(list(_windows(text)), whole)
        if not windows:
            return overall, chances
        read = [
            (window, self._head.logits(window, vector))
            for window, vector in zip(map(plain, windows), self._encoder.embed(windows), strict=True)
        ]
        read.sort(key=lambda pair: _harmless(pair[1]))
        worst = min((self._reread(*pair) for pair in read[:REREAD_WINDOWS]), key=lambda window: window["none"])
        peak = 1 - worst["none"]
        # Either the whole and one sentence agree, or the sentence is plain enough to stand alone.
        alone = peak**WINDOW_DOUBT
        return max(
            math.pow(overall, WHOLE_SAY) * math.pow(peak, 1 - WHOLE_SAY), alone
        ), worst if alone > overall else chances

    def _reread(self, wording: str, logits: Vectors) -> dict[str, float]:
        if 1 - _harmless(logits) >= WORTH_REREADING:
            logits = logits + np.float32(NETWORK_SHARE) * (self._network.logits(wording) - logits)
        return probabilities(logits)

    def _likeliest(self, windows: list[str], whole: Vectors) -> list[str]:
        """Every window is ranked by its words, so that only a bounded number cost an encoder pass."""
        if len(windows) <= MOST_WINDOWS:
            return windows
        return sorted(windows, key=lambda window: _harmless(self._head.logits(plain(window), whole)))[:MOST_WINDOWS]

    def _urgency(self, risk: float) -> float:
        threshold = self._head.threshold
        if risk < threshold:
            return CONCERN_URGENCY * risk / threshold
        return CONCERN_URGENCY + (HIGHEST_CONCERN - CONCERN_URGENCY) * ((risk - threshold) / (1 - threshold)) ** 2


def _harmless(logits: Vectors) -> float:
    return probabilities(logits)["none"]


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
    for sentence in dict.fromkeys(found.rstrip(STOPS) for found in sentences(text)):
        words = sentence.split()
        if len(words) > WINDOW_WORDS:
            stride = WINDOW_WORDS // 4
            yield from (" ".join(words[start : start + 2 * stride]) for start in range(0, len(words) - stride, stride))
        elif len(words) > FEWEST_WORDS:
            yield sentence
