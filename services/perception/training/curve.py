"""Whether more conversations would help: `python -m training.curve`, from services/perception.

Small heads on the frozen base model learn from growing shares of the people, and are scored on the dev people.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from heartkeep.network.labels import MESSAGE_HEADS, TOKEN_HEADS
from training.conversations import Line, read_part
from training.vocabulary import BASE

SHARES = (0.125, 0.25, 0.5, 1.0)
HEADS = ("emotion", "topic", "intent", "request", "risk")
SEEDS, STEPS, BATCH, HIDDEN = 2, 1000, 256, 256
TEXTS_A_PASS, LONGEST = 64, 96


class Encoded(NamedTuple):
    line: Line
    vectors: Tensor
    kinds: Tensor
    """Of the fact that each piece is in."""


@torch.no_grad()
def encode(lines: Sequence[Line]) -> dict[int, Encoded]:
    tokenizer, model = AutoTokenizer.from_pretrained(BASE), AutoModel.from_pretrained(BASE).eval()
    ordered, encoded = sorted(lines, key=lambda line: len(line.text.encode())), {}
    for start in range(0, len(ordered), TEXTS_A_PASS):
        batch = ordered[start : start + TEXTS_A_PASS]
        options = {"padding": True, "truncation": True, "max_length": LONGEST, "return_offsets_mapping": True}
        pieces = tokenizer([line.text for line in batch], return_tensors="pt", **options)
        spans = pieces.pop("offset_mapping")
        for line, vectors, ends in zip(batch, model(**pieces).last_hidden_state, spans[..., 1], strict=True):
            kinds = torch.zeros_like(ends)
            for fact in line.facts:
                kinds[(ends > fact.start) & (ends <= fact.end)] = TOKEN_HEADS["kind"].index(fact.kind)
            encoded[id(line)] = Encoded(line, vectors[ends > 0], kinds[ends > 0])
    return encoded


def examples(head: str, messages: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
    if head == "kind":
        return torch.cat([one.vectors for one in messages]), torch.cat([one.kinds for one in messages])
    names = MESSAGE_HEADS[head]
    answers = [names.index(one.line.labels.get(head, names[0])) for one in messages]
    return torch.stack([one.vectors.mean(0) for one in messages]), torch.tensor(answers)


def f1(head: str, taught: Sequence[Encoded], scored: Sequence[Encoded]) -> float:
    """Over every class but the head's default."""
    (inputs, answers), (questions, wanted) = examples(head, taught), examples(head, scored)
    classes = len((MESSAGE_HEADS | TOKEN_HEADS)[head])
    probe = nn.Sequential(nn.Linear(inputs.shape[1], HIDDEN), nn.GELU(), nn.Dropout(0.3), nn.Linear(HIDDEN, classes))
    optimiser = torch.optim.AdamW(probe.parameters(), 2e-3, weight_decay=0.1)
    for rows in torch.randint(len(inputs), (STEPS, BATCH)):
        optimiser.zero_grad()
        nn.functional.cross_entropy(probe(inputs[rows]), answers[rows]).backward()
        optimiser.step()
    given = probe.eval()(questions).argmax(1)
    return float(2 * ((given == wanted) & (wanted > 0)).sum() / ((given > 0).sum() + (wanted > 0).sum()))


def main() -> None:
    torch.manual_seed(0)
    everyone, dev = read_part("train"), [line for person in read_part("dev") for line in person.messages]
    encoded = encode([*dev, *(line for person in everyone for line in person.messages)])
    scored = [encoded[id(line)] for line in dev]
    print("messages", *HEADS, "kind", sep="\t")
    for share in SHARES:
        draws = [random.Random(seed).sample(everyone, round(len(everyone) * share)) for seed in range(SEEDS)]
        taught = [[encoded[id(line)] for person in people for line in person.messages] for people in draws]
        scores = (sum(f1(head, some, scored) for some in taught) / SEEDS for head in (*HEADS, "kind"))
        print(len(taught[0]), *(f"{score:.2f}" for score in scores), sep="\t", flush=True)


if __name__ == "__main__":
    main()
