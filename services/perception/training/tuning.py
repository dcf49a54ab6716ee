"""Fine-tunes MiniLM for emotion, and exports it as int8 ONNX that gives one vector a text."""

import logging
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer

from training.corpora import CLASSES, Felt

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32
FROZEN_LAYERS = 1
MAX_TOKENS = 56
FINE_WEIGHT = 0.5

log = logging.getLogger(__name__)


class Pooled(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        # Words that the training sets lack keep their place among those that they have.
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        states = self.bert.embeddings(input_ids=input_ids, token_type_ids=torch.zeros_like(input_ids))
        for layer in self.bert.encoder.layer:
            states = layer(states)
        pooled: torch.Tensor = states.mean(dim=1)
        return pooled


class Network(torch.nn.Module):
    """The `fine` head is not shipped. Its labels keep apart what Plutchik merges, such as shame and grief."""

    def __init__(self, fine: Sequence[str]) -> None:
        super().__init__()
        self.fine_names = list(fine)
        self.pooled = Pooled()
        self.coarse = torch.nn.Linear(self.pooled.bert.config.hidden_size, len(CLASSES))
        self.fine = torch.nn.Linear(self.pooled.bert.config.hidden_size, len(fine))

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        """The text's unit vector, followed by a logit for each of `CLASSES`."""
        pooled = self.pooled(input_ids)
        return torch.cat([torch.nn.functional.normalize(pooled), self.coarse(pooled)], dim=1)

    def loss(self, ids: torch.Tensor, batch: Sequence[Felt]) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            vectors = self.pooled(ids).float()
        coarse = _cross_entropy(self.coarse(vectors), [row.labels for row in batch], CLASSES)
        fine = _cross_entropy(self.fine(vectors), [row.fine for row in batch], self.fine_names)
        return (coarse + FINE_WEIGHT * fine) / BATCH


def tune(network: Network, examples: Sequence[Felt], *, epochs: int, rate: float, seed: int) -> None:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    texts = [row.text for row in examples]
    ids = AutoTokenizer.from_pretrained(BASE)(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
    batches = [batch for _ in range(epochs) for batch in of_equal_length(ids, chance)]
    heads = [*network.coarse.parameters(), *network.fine.parameters()]
    body = [weight for weight in network.pooled.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW([{"params": body}, {"params": heads, "lr": rate * 10}], lr=rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / len(batches)))
    network.train()
    for step, batch in enumerate(batches):
        loss = network.loss(torch.tensor([ids[index] for index in batch]), [examples[index] for index in batch])
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 100 == 0:
            log.info("Step %d of %d, loss %.2f", step, len(batches), loss.item())


def export(network: Network, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            network.eval(),
            (torch.ones((1, 8), dtype=torch.int64),),
            full,
            input_names=["input_ids"],
            output_names=["vector"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on CPUs without VNNI, so every machine gets the same reading.
        quantize_dynamic(
            full, target, ["MatMul", "Gather"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )


def of_equal_length(ids: Sequence[Sequence[int]], chance: random.Random) -> list[list[int]]:
    """Shuffled batches that need no padding, so the network needs no attention mask."""
    by_length: dict[int, list[int]] = {}
    for index in chance.sample(range(len(ids)), len(ids)):
        by_length.setdefault(len(ids[index]), []).append(index)
    batches = [group[start : start + BATCH] for group in by_length.values() for start in range(0, len(group), BATCH)]
    chance.shuffle(batches)
    return batches


def _cross_entropy(logits: torch.Tensor, labels: Sequence[Sequence[str]], names: Sequence[str]) -> torch.Tensor:
    """Summed over the rows. A row's labels share its weight, and a row with none adds nothing."""
    target = torch.tensor([[(name in row) / max(len(row), 1) for name in names] for row in labels])
    return -(target * logits.log_softmax(dim=1)).sum()
