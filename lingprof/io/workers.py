"""Run one function on many batches: here, in `datasets`' processes, or on Ray Data."""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import multiprocess
import pyarrow as pa
from datasets import Features, Value

from lingprof.errors import LingprofError, first_line, require_extra
from lingprof.io.rows import from_tables, scratch_path, tables_of

T = TypeVar("T")
R = TypeVar("R")

_PACKED = Features({"batch": Value("large_binary")})


@dataclass(frozen=True)
class Workers:
    """`num_proc` processes, on the Ray cluster at `ray_address` if there is one."""

    num_proc: int | None = None
    ray_address: str | None = None

    def __post_init__(self) -> None:
        if self.num_proc is not None and self.num_proc < 1:
            raise LingprofError("The number of processes must be at least 1.")
        if self.ray_address:
            require_extra("ray", "ray", "--ray")

    @property
    def in_process(self) -> bool:
        return not self.ray_address and self.num_proc in (None, 1)

    def map(
        self, function: Callable[[T], R], batches: Iterable[T], uses_gpu: bool = False
    ) -> Iterator[R]:
        """Each batch's result, in order. A worker gets `function` once, so it may hold a model."""
        if self.in_process:
            return map(function, batches)
        packed = (_pack(batch) for batch in batches)
        if self.ray_address:
            return map(_unpack, self._on_ray(function, packed, uses_gpu))
        return map(_unpack, self._in_processes(function, packed, uses_gpu))

    def _in_processes(
        self, function: Callable[[Any], Any], tables: Iterable[pa.Table], uses_gpu: bool
    ) -> Iterator[pa.Table]:
        batches, path = from_tables(tables, _PACKED), scratch_path()
        if not len(batches):
            return
        processes = min(self.num_proc or 1, len(batches))
        threads = max(1, (os.cpu_count() or 1) // processes)

        def work(table: pa.Table, rank: int) -> pa.Table:
            if uses_gpu:
                import torch

                torch.cuda.set_device(rank % torch.cuda.device_count())
            return _pack(function(_unpack(table)))

        # `datasets` forks by default, which breaks CUDA and a thread pool that is already running.
        method, setting = multiprocess.get_start_method(True), os.environ.get("OMP_NUM_THREADS")
        multiprocess.set_start_method("spawn", force=True)
        os.environ.setdefault("OMP_NUM_THREADS", str(threads))
        try:
            results = batches.with_format("arrow").map(
                work,
                with_rank=True,
                batched=True,
                batch_size=1,
                num_proc=processes,
                cache_file_name=f"{path}.arrow",
                new_fingerprint=path.name,
                desc="Batches",
            )
        finally:
            multiprocess.set_start_method(method, force=True)
            if setting is None:
                del os.environ["OMP_NUM_THREADS"]
        yield from tables_of(results, 1)

    def _on_ray(
        self, function: Callable[[Any], Any], tables: Iterable[pa.Table], uses_gpu: bool
    ) -> Iterator[pa.Table]:
        import ray

        if not ray.is_initialized():
            try:
                ray.init(self.ray_address, log_to_driver=False)
            except (ConnectionError, ValueError) as error:
                raise LingprofError(
                    f"Cannot reach Ray at {self.ray_address}: {first_line(error)}\n"
                    "Start a cluster with `ray start --head`, or use --num-proc on one machine."
                ) from error
        if not (references := [ray.put(table) for table in tables]):
            return
        available = int(ray.cluster_resources().get("GPU" if uses_gpu else "CPU", 0))
        if not available:
            raise LingprofError("The Ray cluster has no such device. Check --device.")
        batches = ray.data.from_arrow_refs(references)
        batches.context.execution_options.preserve_order = True
        batches.context.enable_progress_bars = sys.stderr.isatty()
        results = batches.map_batches(
            _RayWorker,
            fn_constructor_args=[function],
            batch_size=1,
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(
                size=min(self.num_proc or available, available, len(references))
            ),
            num_cpus=0 if uses_gpu else 1,
            num_gpus=int(uses_gpu),
        )
        yield from results.iter_batches(batch_size=1, batch_format="pyarrow")


class _RayWorker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __call__(self, table: pa.Table) -> pa.Table:
        try:
            return _pack(self._function(_unpack(table)))
        except LingprofError as refusal:  # Ray would wrap it in a traceback.
            return _pack(refusal)


def _pack(value: object) -> pa.Table:
    return pa.table([[pickle.dumps(value)]], schema=_PACKED.arrow_schema)


def _unpack(table: pa.Table) -> Any:
    value = pickle.loads(table["batch"][0].as_py())
    if isinstance(value, LingprofError):
        raise value
    return value
