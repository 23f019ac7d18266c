"""The options that `run` and `generate` share, and what both do with them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lingprof.cli import options
from lingprof.generation.backend import QUICK_SAMPLES, SAMPLES, Sampling

if TYPE_CHECKING:
    from lingprof.folder.store import DatasetFolder


def _sampling(text: str) -> Any:
    return Option(help=text, rich_help_panel="Sampling")


def _local(text: str, **limits: Any) -> Any:
    return Option(help=text, rich_help_panel="A local model", **limits)


def _served(text: str, **limits: Any) -> Any:
    return Option(help=text, rich_help_panel="A served model", **limits)


@dataclass(frozen=True)
class Generation:
    model: options.Model
    quick: Annotated[
        bool, Option("--quick", help=f"0-shot with {QUICK_SAMPLES} samples a cell.")
    ] = False
    shots: options.Shots = None
    samples: Annotated[
        int | None, Option(min=1, max=10_000, help=f"Outputs for each cell. By default {SAMPLES}.")
    ] = None
    properties: Annotated[str | None, Option(metavar="ADJ,max_depth", help="Only these.")] = None
    seed: options.Seed = Sampling.seed
    temperature: Annotated[float, _sampling("0 is greedy.")] = Sampling.temperature
    top_p: Annotated[float, _sampling("The nucleus's mass.")] = Sampling.top_p
    max_new_tokens: Annotated[int, _sampling("The token limit.")] = Sampling.max_new_tokens
    system: Annotated[str | None, _sampling("A system prompt.")] = None
    early_stop: Annotated[bool, _local("Stop an output once its sentence is complete.")] = True
    revision: Annotated[str | None, _local("The model's branch or commit.")] = None
    dtype: Annotated[
        str | None, _local("float32 (the default on a CPU), bfloat16 (on a GPU) or float16.")
    ] = None
    quantize: Annotated[str | None, _local("8bit or 4bit, through bitsandbytes.")] = None
    device: options.Device = None
    device_map: Annotated[str | None, _local("auto spreads the model over every GPU.")] = None
    batch_size: Annotated[
        int | None, _local("Outputs decoded together. By default, sized to memory.", min=1)
    ] = None
    endpoint: Annotated[
        str | None, _served("An OpenAI-compatible server, as http://host:8000/v1.", metavar="URL")
    ] = None
    concurrency: Annotated[
        int | None, _served("Requests in flight. By default 8.", min=1, max=1024)
    ] = None
    timeout: Annotated[float | None, _served("Seconds to wait for a reply. By default 300.")] = None
    api_key_env: Annotated[
        str | None, _served("The variable with the key. By default OPENAI_API_KEY.", metavar="NAME")
    ] = None
    name: options.Name = None
    overwrite: options.Overwrite = False
    dataset: options.Dataset = options.DATASET
    suite: options.Suite = None
    hub_id: options.From = None

    def open_folder(self) -> "DatasetFolder":
        from lingprof.workflows.folders import open_folder

        return open_folder(self.dataset, self.suite, self.hub_id)

    def add_to(self, folder: "DatasetFolder") -> str:
        """Generate what the run lacks, and return its split's name."""
        from lingprof.generation.choice import choose_backend
        from lingprof.workflows.generate import add_run

        shots = options.numbers(self.shots, "--shots")
        backend = choose_backend(
            self.model,
            Sampling(**{field.name: getattr(self, field.name) for field in fields(Sampling)}),
            revision=self.revision,
            dtype=self.dtype,
            quantize=self.quantize,
            device=self.device,
            device_map=self.device_map,
            batch_size=self.batch_size,
            endpoint=self.endpoint,
            concurrency=self.concurrency,
            timeout=self.timeout,
            api_key_env=self.api_key_env,
        )
        return add_run(
            folder,
            backend,
            name=self.name,
            shots=shots or ([0] if self.quick else folder.suite.shots),
            samples=self.samples or (QUICK_SAMPLES if self.quick else SAMPLES),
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
