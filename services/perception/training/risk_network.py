"""Fine-tunes MiniLM for risk, with weights coarse enough to compress to about three bits each."""

import logging
import lzma
import random
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn.utils import parametrize

from heartkeep.crisis.spelling import plain
from heartkeep.runtime.encoder import Encoder
from heartkeep_perception.risk.head import CLASSES
from heartkeep_perception.risk.network import MAX_TOKENS, RISK_NETWORK_FILE, token_ids, tokenizer
from heartkeep_perception.scoring import NETWORK_FILE
from training.tuning import BATCH, Pooled, of_equal_length

RATE = 2e-4
LEVELS = 7
"""On each side of zero. It divides 63, the top of the exported range, so the export adds no error."""
DROPOUT = 0.1
SMOOTHING = 0.02

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    weight: float = 1.0


class Coarse(torch.nn.Module):
    """Rounds each row of a matrix, and lets the gradient through unchanged."""

    def forward(self, weight: torch.Tensor) -> torch.Tensor:
        with torch.no_grad():
            step = weight.abs().amax(dim=1, keepdim=True) / LEVELS
            error = (weight / step).round_().mul_(step).sub_(weight)
        return weight + error


class Network(torch.nn.Module):
    def __init__(self, scale: float, zero: float) -> None:
        super().__init__()
        bert = Pooled().bert
        self.scale, self.zero = scale, zero
        places = (
            bert.embeddings.position_embeddings.weight[:MAX_TOKENS] + bert.embeddings.token_type_embeddings.weight[0]
        )
        self.places = torch.nn.Parameter(places.detach())
        self.norm, self.layers = bert.embeddings.LayerNorm, bert.encoder.layer
        self.dropout = torch.nn.Dropout(DROPOUT)
        self.classes = torch.nn.Linear(bert.config.hidden_size, len(CLASSES))
        self.layers.requires_grad_(True)
        self.places.requires_grad_(False)

    def matrices(self) -> list[torch.nn.Linear]:
        return [module for module in self.layers.modules() if isinstance(module, torch.nn.Linear)]

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        states = self.dropout(self.norm((words - self.zero) * self.scale + self.places[: words.shape[1]]))
        for layer in self.layers:
            states = layer(states)
        logits: torch.Tensor = self.classes(states.mean(dim=1))
        return logits


def train(lessons: Sequence[Sequence[Example]], encoder: Encoder, out: Path, seed: int) -> None:
    """One pass over each lesson. `out` must hold the emotion network already."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    table, scale, zero = _word_table(out / NETWORK_FILE)
    network = Network(scale, zero)
    for matrix in network.matrices():
        parametrize.register_parametrization(matrix, "weight", Coarse())
    _tune(network, _batches(lessons, encoder, random.Random(seed)), torch.tensor(table))
    for matrix in network.matrices():
        parametrize.remove_parametrizations(matrix, "weight")
    _export(network, table, out)


Batch = list[tuple[list[int], Example]]


def _batches(lessons: Sequence[Sequence[Example]], encoder: Encoder, chance: random.Random) -> list[Batch]:
    pieces = tokenizer(encoder)
    batches = []
    for lesson in lessons:
        ids = [token_ids(pieces, plain(row.text)) for row in lesson]
        batches += [[(ids[at], lesson[at]) for at in batch] for batch in of_equal_length(ids, chance)]
    return batches


def _tune(network: Network, batches: list[Batch], table: torch.Tensor) -> None:
    groups = [{"params": network.layers.parameters()}, {"params": network.classes.parameters(), "lr": RATE * 10}]
    optimiser = torch.optim.AdamW(groups, lr=RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / len(batches)))
    network.train()
    for step, batch in enumerate(batches):
        logits = network(table[torch.tensor([ids for ids, _ in batch])].float())
        labels = torch.tensor([CLASSES.index(row.label) for _, row in batch])
        losses = torch.nn.functional.cross_entropy(logits, labels, reduction="none", label_smoothing=SMOOTHING)
        loss = losses @ torch.tensor([row.weight for _, row in batch], dtype=torch.float32) / BATCH
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 100 == 0:
            log.info("Step %d of %d, loss %.2f", step, len(batches), loss.item())


def _word_table(file: Path) -> tuple[NDArray[np.uint8], float, float]:
    """The emotion network's quantised word vectors, with their scale and zero point."""
    found = {
        tensor.name.rpartition(".")[2]: onnx.numpy_helper.to_array(tensor)
        for tensor in onnx.load(file).graph.initializer
        if "word_embeddings" in tensor.name
    }
    return found["weight_quantized"], float(found["weight_scale"]), float(found["weight_zero_point"])


def _export(network: Network, table: NDArray[np.uint8], out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full, small = Path(folder) / "full.onnx", Path(folder) / "small.onnx"
        torch.onnx.export(
            network.eval(),
            (torch.ones((1, 8, table.shape[1])),),
            full,
            input_names=["words"],
            output_names=["logits"],
            dynamic_axes={"words": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(full, small, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        model = onnx.load(small)
    place = {
        "offset": (out / NETWORK_FILE).read_bytes().index(table.tobytes()),
        "rows": table.shape[0],
        "width": table.shape[1],
        "checksum": zlib.crc32(table.tobytes()),
    }
    onnx.helper.set_model_props(model, {name: str(value) for name, value in place.items()})
    # The weights hold no repeats worth finding, so the coder is told to ignore context.
    coder = {"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 0, "pb": 0, "dict_size": 1 << 16}
    (out / RISK_NETWORK_FILE).write_bytes(lzma.compress(model.SerializeToString(), filters=[coder]))
