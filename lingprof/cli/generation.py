"""The options that `run` and `generate` share, and what both do with them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lingprof.cli import options
from lingprof.generation.backend import Sampling

if TYPE_CHECKING:
    from lingprof.folder.store import DatasetFolder


def _sampling(text: str) -> Any:
    return Option(help=text, rich_help_panel="Sampling")


@dataclass(frozen=True)
class Generation:
    model: options.Model
    quick: Annotated[bool, Option("--quick", help="0-shot with 2 samples a cell.")] = False
    shots: options.Shots = None
    samples: Annotated[
        int | None, Option(min=1, max=10_000, help="Outputs for each cell. By default 50.")
    ] = None
    properties: Annotated[str | None, Option(metavar="ADJ,max_depth", help="Only these.")] = None
    seed: options.Seed = Sampling.seed
    temperature: Annotated[float, _sampling("0 is greedy.")] = Sampling.temperature
    top_p: Annotated[float, _sampling("The nucleus's mass.")] = Sampling.top_p
    max_new_tokens: Annotated[int, _sampling("The token limit.")] = Sampling.max_new_tokens
    system: Annotated[str | None, _sampling("A system prompt.")] = None
    revision: options.Revision = None
    dtype: Annotated[
        str | None, Option(help="float32 (the default on a CPU), bfloat16 (on a GPU) or float16.")
    ] = None
    device: options.Device = None
    batch_size: Annotated[int, Option(min=1, help="Outputs decoded together.")] = 32
    name: options.Name = None
    overwrite: options.Overwrite = False
    dataset: options.Dataset = options.DATASET
    suite: options.Suite = None
    hub_id: options.From = None

    def open_folder(self) -> "DatasetFolder":
        from lingprof.workflows.build import open_folder

        return open_folder(self.dataset, self.suite, self.hub_id)

    def add_to(self, folder: "DatasetFolder") -> str:
        """Generate what the run lacks, and return its split's name."""
        from lingprof.generation.local import LocalBackend
        from lingprof.workflows.generate import add_run

        shots = options.numbers(self.shots, "--shots")
        backend = LocalBackend(
            self.model,
            Sampling(self.temperature, self.top_p, self.max_new_tokens, self.system, self.seed),
            revision=self.revision,
            dtype=self.dtype,
            device=self.device,
            batch_size=self.batch_size,
        )
        return add_run(
            folder,
            backend,
            name=self.name,
            shots=shots or ([0] if self.quick else folder.suite.shots),
            samples=self.samples or (2 if self.quick else 50),
            properties=options.names(self.properties),
            overwrite=self.overwrite,
        )


def with_generation_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of `Generation` in place of a command's first parameter."""
    shared = inspect.signature(Generation).parameters
    parameters = [*shared.values(), *list(inspect.signature(command).parameters.values())[1:]]

    def spread(**given: Any) -> None:
        command(Generation(**{name: given.pop(name) for name in shared}), **given)

    spread.__name__, spread.__doc__ = command.__name__, command.__doc__
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return spread
