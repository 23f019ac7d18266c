"""Where a model runs, and in which precision it can."""

import torch

from lingprof.errors import LingprofError, first_line


def choose_device(device: str | None, is_remote: bool = False) -> torch.device:
    """The named device, or else CUDA or Apple's GPU if there is one. A remote one is not tried."""
    found = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"
    try:
        chosen = torch.device(device or found)
        torch.empty(1, device="cpu" if is_remote else chosen)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise LingprofError(
            f"Cannot use the device {device!r}: {first_line(error)[:120]}. Try --device cpu."
        ) from error
    return chosen


def has_bf16(device: torch.device) -> bool:
    """Whether a GPU computes in bfloat16. A T4 or a V100 only emulates it, and slowly."""
    if device.type == "mps":
        return torch.backends.mps.is_macos_or_newer(14, 0)
    if not torch.cuda.is_available():  # The GPU is a worker's, and cannot be asked from here.
        return device.type == "cuda"
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def fast_dtype(device: torch.device) -> str:
    """What a model generates in by default."""
    return "float32" if device.type == "cpu" else "bfloat16" if has_bf16(device) else "float16"


def is_out_of_memory(error: BaseException) -> bool:
    """On a CPU, torch says so in a plain `RuntimeError`."""
    is_typed = isinstance(error, torch.OutOfMemoryError | MemoryError)
    return is_typed or "allocate memory" in str(error) or "out of memory" in str(error)
