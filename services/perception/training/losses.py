"""One step's lessons through the network, and how wrong it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from heartkeep.network.labels import MESSAGE_HEADS, RELATIONS, TOKEN_HEADS, columns
from heartkeep.network.pieces import HIDDEN, Segment, lay_out, segments
from training.lessons import Example, Lesson, Probe
from training.model import Matcher, Reader

ROW_TOKENS = 128
MOST_WINDOWS = 3
MESSAGE_WEIGHTS = {"emotion": 1.0, "risk": 2.0, "request": 2.0, "language": 0.6, "strength": 0.3, "topic": 0.4}
OTHER_WEIGHT = 0.6
TOKEN_WEIGHTS = {"kind": 0.10, "opens": 0.3, "leans": 0.1, "changes": 0.08, "mark": 0.25}
WORTH_KEEPING_WEIGHT = 0.12
RELATION_WEIGHTS = {"answers": 1.0, "covers": 1.2, "ends": 0.7, "repeats": 0.3}
POSITIVE_WEIGHT = 2.0
UNTAUGHT = -100


@dataclass
class Output:
    """For one example. Its tokens' rows run on from one window to the next."""

    votes: Tensor
    tokens: Tensor
    meaning: Tensor
    offsets: list[tuple[int, int]]


def losses(reader: Reader, matcher: Matcher, tokenizer: Tokenizer, step: Sequence[Lesson]) -> dict[str, Tensor]:
    examples = [example for lesson in step for example in lesson.examples]
    outputs = _run(reader, tokenizer, [thread for lesson in step for thread in lesson.threads])
    found = _message_losses(examples, outputs) | _token_losses(examples, outputs)
    first = 0
    for lesson in step:
        for relation, loss in _relation_losses(matcher, lesson.probes, outputs[first:]):
            found[relation] = found.get(relation, 0) + loss
        first += len(lesson.examples)
    return found


def _run(reader: Reader, tokenizer: Tokenizer, threads: Sequence[Sequence[Example]]) -> list[Output]:
    cut = [[segments(tokenizer, e.text, from_companion=e.from_companion)[:MOST_WINDOWS] for e in t] for t in threads]
    rows = _packed([[segment for windows in thread for segment in windows] for thread in cut])
    laid = [lay_out(row) for row in rows]
    width = max(len(row["pieces"]) for row in laid)
    feed = {
        name: torch.from_numpy(
            np.stack([np.pad(row[name], (0, width - len(row[name])), constant_values=HIDDEN * (name == "distances"))
                      for row in laid])
        )
        for name in laid[0]
    }  # fmt: skip
    order = [segment for row in rows for thread in row for segment in thread]
    used = torch.tensor([at * width + n for at, row in enumerate(laid) for n in range(len(row["pieces"]))])
    votes, tokens, meanings = (part.flatten(0, 1)[used].split(list(map(len, order))) for part in reader(**feed))
    # A segment that is repeated as context comes later than its first reading, which is the one that counts.
    places = {id(segment): at for at, segment in reversed(list(enumerate(order)))}
    return [
        Output(
            torch.stack([votes[places[id(window)]].mean(dim=0) for window in windows]),
            torch.cat([tokens[places[id(window)]][1:-1] for window in windows]),
            torch.cat([meanings[places[id(window)]] for window in windows]),
            [offset for window in windows for offset in window.offsets],
        )
        for thread in cut
        for windows in thread
    ]


def _packed(threads: list[list[Segment]]) -> list[list[list[Segment]]]:
    """Rows with little padding. A thread that overruns a row goes on in another, after a copy of its last segment."""
    parts: list[list[Segment]] = []
    for thread in threads:
        parts.append([])
        for segment in thread:
            if sum(map(len, parts[-1])) + len(segment) > ROW_TOKENS:
                last = parts[-1][-1]
                parts.append([last.last(24)])
            parts[-1].append(segment)
    rows: list[list[list[Segment]]] = []
    room: list[int] = []
    for part in sorted(parts, key=lambda part: -sum(map(len, part))):
        size = sum(map(len, part))
        at = next((at for at, left in enumerate(room) if left >= size), len(rows))
        if at == len(rows):
            rows.append([])
            room.append(ROW_TOKENS)
        rows[at].append(part)
        room[at] -= size
    return rows


def _message_losses(examples: Sequence[Example], outputs: Sequence[Output]) -> dict[str, Tensor]:
    """Any of an example's right answers will do. A long one's risk is its worst window's, and the rest their mean."""
    places = columns(MESSAGE_HEADS)
    means = torch.stack([output.votes.mean(dim=0) for output in outputs])
    worst = torch.stack([o.votes[o.votes[:, places["risk"]].softmax(dim=1)[:, 0].argmin()] for o in outputs])
    found = {}
    for head, names in MESSAGE_HEADS.items():
        if taught := [at for at, example in enumerate(examples) if head in example.labels]:
            wrong = torch.tensor([[name not in examples[at].labels[head] for name in names] for at in taught])
            chances = (worst if head == "risk" else means)[taught, places[head]].log_softmax(dim=1)
            loss = -chances.masked_fill(wrong, -1e4).logsumexp(dim=1).sum()
            found[head] = MESSAGE_WEIGHTS.get(head, OTHER_WEIGHT) * loss
    return found


def _token_losses(examples: Sequence[Example], outputs: Sequence[Output]) -> dict[str, Tensor]:
    marked = [(e, output) for e, output in zip(examples, outputs, strict=True) if e.facts is not None]
    if not marked:
        return {}
    logits = torch.cat([output.tokens for _, output in marked])
    targets = torch.tensor([row for example, output in marked for row in _token_targets(example, output.offsets)])
    found = {
        head: TOKEN_WEIGHTS[head] * functional.cross_entropy(logits[:, place], targets[:, at], reduction="sum")
        for at, (head, place) in enumerate(columns(TOKEN_HEADS).items())
    }
    kinds = logits[:, columns(TOKEN_HEADS)["kind"]]
    odds = kinds[:, 1:].logsumexp(dim=1) - kinds[:, 0]
    worth = functional.binary_cross_entropy_with_logits(odds, (targets[:, 0] > 0).float(), reduction="sum")
    return found | {"worth": WORTH_KEEPING_WEIGHT * worth}


def _token_targets(example: Example, offsets: Sequence[tuple[int, int]]) -> Iterator[list[int]]:
    previous = None
    for _, end in offsets:
        fact = next((fact for fact in example.facts or () if fact.start < end <= fact.end), None)
        mark = next((mark for mark, first, last in example.marks if first < end <= last), "none")
        # Outside a clause only a request's subject is marked, so a name there teaches nothing.
        marked = TOKEN_HEADS["mark"].index(mark) if fact or example.labels["request"] != ("none",) else UNTAUGHT
        if fact:
            kind = TOKEN_HEADS["kind"].index(fact.kind)
            yield [kind, int(fact is not previous), int(fact.leans), int(bool(fact.ends)), marked]
        else:
            yield [0, UNTAUGHT, UNTAUGHT, UNTAUGHT, marked]
        previous = fact


def _relation_losses(
    matcher: Matcher, probes: Sequence[Probe], outputs: Sequence[Output]
) -> Iterator[tuple[str, Tensor]]:
    judged: dict[tuple[int, ...], Tensor] = {}
    for probe in (probe for probe in probes if probe.truths):
        key = (probe.example, *probe.truths)
        if key not in judged:
            meanings = [outputs[place].meaning[:48] for place in probe.truths]
            present = pad_sequence([torch.ones(len(meaning)) for meaning in meanings], batch_first=True)
            judged[key] = matcher(outputs[probe.example].meaning, pad_sequence(meanings, batch_first=True), present)
        logits = judged[key][:, RELATIONS.index(probe.relation)]
        truths = torch.tensor(list(probe.truths.values()))
        each = functional.binary_cross_entropy_with_logits(
            logits, truths.float(), pos_weight=torch.tensor(POSITIVE_WEIGHT), reduction="sum"
        )
        ranked = logits.logsumexp(dim=0) - logits[truths].logsumexp(dim=0) if truths.any() else 0
        yield probe.relation, RELATION_WEIGHTS[probe.relation] * (0.5 * each + ranked)
