"""The encoder's linear maps in 8-bit integers, with results that do not depend on the batch."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from lingprof.errors import LingprofError

# Seven-bit weights keep AVX2's 16-bit sums from saturating, so every processor gets the same sums.
_WEIGHT_LIMIT, _INPUT_LIMIT, _ZERO = 63, 127, 128


class IntegerLinear(nn.Module):
    """Each token is scaled by itself, and integer sums are exact.

    RoBERTa has a few huge input dimensions, which would take up the whole integer range. Their
    usual `ranges` move a share of that size into the weights, as in SmoothQuant.
    """

    def __init__(self, weight: Tensor, bias: Tensor, ranges: Tensor) -> None:
        super().__init__()
        smoothing = (ranges.float().clamp(min=1e-3) / weight.abs().amax(0)).sqrt()
        weight = weight * smoothing
        self.shrinking, self.bias = 1 / smoothing, bias.detach()
        self.scales = weight.abs().amax(1) / _WEIGHT_LIMIT
        self.zeros = torch.zeros_like(self.scales, dtype=torch.long)
        integers = (weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(integers, None)

    def forward(self, x: Tensor) -> Tensor:
        rows = x * self.shrinking
        sizes = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(1e-9) / _INPUT_LIMIT
        integers = rows.div_(sizes).add_(_ZERO + 0.5).to(torch.uint8)
        sums: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(integers, 1.0, _ZERO, self.packed, self.scales, self.zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return sums.mul_(sizes).add_(self.bias)


class IntegerLayer(nn.Module):
    """One of RoBERTa's layers, for sentences of one length.

    Padding would change the last bits of attention, and rounding to integers would magnify that.
    """

    def __init__(self, layer: Any, ranges: Mapping[str, Tensor]) -> None:
        super().__init__()
        attention = layer.attention.self
        maps = {name: [layer.get_submodule(name)] for name in ranges}
        maps[_INPUTS[0]] = [attention.query, attention.key, attention.value]
        self.spread, self.gather, self.widen, self.narrow = (
            IntegerLinear(
                torch.cat([each.weight for each in maps[name]]),
                torch.cat([each.bias for each in maps[name]]),
                ranges[name],
            )
            for name in _INPUTS
        )
        self.heads = attention.num_attention_heads
        self.first_norm, self.second_norm = layer.attention.output.LayerNorm, layer.output.LayerNorm

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1)
        parts = self.spread(rows).view(*x.shape[:2], 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(*parts).transpose(1, 2)
        rows = self.first_norm(self.gather(attended.reshape(rows.shape)).add_(rows))
        wide = nn.functional.gelu(self.widen(rows))
        result: Tensor = self.second_norm(self.narrow(wide).add_(rows))
        return result.view(x.shape)


_INPUTS = ("attention.self.query", "attention.output.dense", "intermediate.dense", "output.dense")


def integer_layers(encoder: Any, ranges: Mapping[str, Tensor]) -> nn.ModuleList:
    if not torch.backends.mkldnn.is_available():
        raise LingprofError("This build of torch has no fast integers. Use --parser fast:fp32.")
    return nn.ModuleList(
        IntegerLayer(layer, {name: ranges[f"{number}.{name}"] for name in _INPUTS})
        for number, layer in enumerate(encoder.encoder.layer)
    )


@torch.inference_mode()
def input_ranges(encoder: Any, batches: Iterable[Tensor]) -> dict[str, Tensor]:
    """For each linear map, how large each of its inputs gets on these subword ids."""
    seen: dict[str, list[Tensor]] = {}

    def watch(name: str, _: Any, inputs: tuple[Tensor, ...]) -> None:
        seen.setdefault(name, []).append(inputs[0].abs().amax((0, 1)))

    with ExitStack() as hooks:
        for name, module in encoder.encoder.layer.named_modules():
            if name.partition(".")[2] in _INPUTS:
                hooks.enter_context(module.register_forward_pre_hook(partial(watch, name)))
        for ids in batches:
            encoder(ids)
    return {name: torch.stack(each).mean(0).half() for name, each in seen.items()}
