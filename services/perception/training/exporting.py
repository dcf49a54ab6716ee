"""Writes the trained network as the product loads it."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from heartkeep.network.pieces import lay_out, segments
from heartkeep.network.reading import MATCHER_FILE, READER_FILE, TOKENIZER_FILE
from training.model import SENSE, WORDING, Matcher, Reader


class OneRow(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(output[0] for output in self.reader(*(given[None] for given in inputs)))


def export(reader: Reader, matcher: Matcher, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    row = {name: torch.from_numpy(given) for name, given in lay_out([segments(tokenizer, "one two")]).items()}
    write_quantised(OneRow(reader), row, ["votes", "tokens", "meaning"], folder / READER_FILE)
    width = SENSE + WORDING
    pair = {"probe": torch.randn(5, width), "memories": torch.randn(3, 7, width), "present": torch.ones(3, 7)}
    axes = {"probe": {0: "asked"}, "memories": {0: "count", 1: "told"}, "present": {0: "count", 1: "told"}}
    _write(matcher, pair, ["relations"], axes, folder / MATCHER_FILE)


def write_quantised(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], file: Path) -> None:
    """For a module whose inputs run over tokens on every axis."""
    axes = {name: dict.fromkeys(range(given.dim()), "tokens") for name, given in inputs.items()}
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / file.name
        _write(module, inputs, outputs, axes, full)
        # Seven-bit weights cannot overflow on CPUs without VNNI, so every machine gets the same reading.
        quantize_dynamic(
            full,
            file,
            ["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"MatMulConstBOnly": True},
        )


def _write(
    module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: dict[str, dict[int, str]], file: Path
) -> None:
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        file,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
