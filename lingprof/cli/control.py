"""Commands for linguistic control: run, generate, evaluate, compare and report."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lingprof.cli import options

if TYPE_CHECKING:
    from datasets import DatasetDict

    from lingprof.folder.store import DatasetFolder

log = logging.getLogger(__name__)

_SAMPLING = "Sampling"
Quick = Annotated[bool, typer.Option("--quick", help="0-shot with 2 samples a cell.")]
Samples = Annotated[
    int | None, typer.Option(min=1, max=10_000, help="Outputs for each cell. By default 50.")
]
Properties = Annotated[
    str | None, typer.Option(metavar="ADJ,max_depth", help="Only these properties.")
]
Temperature = Annotated[float, typer.Option(help="0 is greedy.", rich_help_panel=_SAMPLING)]
TopP = Annotated[float, typer.Option(help="The nucleus's mass.", rich_help_panel=_SAMPLING)]
MaxNewTokens = Annotated[int, typer.Option(help="The token limit.", rich_help_panel=_SAMPLING)]
System = Annotated[str | None, typer.Option(help="A system prompt.", rich_help_panel=_SAMPLING)]
Dtype = Annotated[
    str | None, typer.Option(help="float32 (the default on a CPU), bfloat16 (on a GPU) or float16.")
]
BatchSize = Annotated[int, typer.Option(min=1, help="Outputs decoded together.")]
Judge = Annotated[
    str,
    typer.Option(
        "--parser", help="builtin; stored, for the rows' own counts; or a parser's folder."
    ),
]
ReportFolder = Annotated[Path, typer.Option("--report", help="The folder for the report.")]


def run(
    model: options.Model,
    quick: Quick = False,
    shots: options.Shots = None,
    samples: Samples = None,
    properties: Properties = None,
    seed: options.Seed = 0,
    temperature: Temperature = 0.8,
    top_p: TopP = 0.95,
    max_new_tokens: MaxNewTokens = 96,
    system: System = None,
    revision: options.Revision = None,
    dtype: Dtype = None,
    device: options.Device = None,
    batch_size: BatchSize = 32,
    name: options.Name = None,
    overwrite: options.Overwrite = False,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    hub_id: options.From = None,
    parser: options.Parser = "builtin",
    fluency: options.Fluency = None,
    report_folder: ReportFolder = options.REPORT,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Prompt a model, judge its outputs, print its scores and write the report."""
    given = locals()
    from lingprof.evaluation.judging import load_judge
    from lingprof.workflows.build import open_folder
    from lingprof.workflows.evaluate import evaluate_runs
    from lingprof.workflows.runs import stored_runs

    folder = open_folder(dataset, suite, hub_id)
    load_judge(parser, folder.suite)  # Refuse an unfit judge before the long part.
    runs = stored_runs(folder, [_generate(folder, given)])
    _show(*evaluate_runs(folder, runs, parser, fluency=fluency, device=device), output, json)
    log.info("\nReport: %s", _write_report(folder, report_folder))


def generate(
    model: options.Model,
    quick: Quick = False,
    shots: options.Shots = None,
    samples: Samples = None,
    properties: Properties = None,
    seed: options.Seed = 0,
    temperature: Temperature = 0.8,
    top_p: TopP = 0.95,
    max_new_tokens: MaxNewTokens = 96,
    system: System = None,
    revision: options.Revision = None,
    dtype: Dtype = None,
    device: options.Device = None,
    batch_size: BatchSize = 32,
    name: options.Name = None,
    overwrite: options.Overwrite = False,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    hub_id: options.From = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Prompt a model, and store its raw outputs as a split of `generations`."""
    given = locals()
    from lingprof.cli.build import show_contents
    from lingprof.cli.display import save_rows
    from lingprof.workflows.build import open_folder

    folder = open_folder(dataset, suite, hub_id)
    split = _generate(folder, given)
    if output:
        save_rows(folder.read("generations", split), output)
    show_contents(folder, ["generations"], json)


def evaluate(
    source: Annotated[
        str | None,
        typer.Argument(help="A table, a folder or a Hub id. By default the dataset's generations."),
    ] = None,
    parser: Judge = "builtin",
    column: options.Columns = None,
    fluency: options.Fluency = None,
    name: options.Name = None,
    overwrite: options.Overwrite = False,
    device: options.Device = None,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    hub_id: options.From = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Judge outputs and print scores. A table needs property, target, and sentence or output."""
    from lingprof.workflows.evaluate import evaluate_runs, gather

    folder, runs = gather(source, dataset, suite, hub_id, name, options.column_map(column))
    results = evaluate_runs(
        folder, runs, parser, fluency=fluency, overwrite=overwrite, device=device
    )
    _show(*results, output, json)


def compare(
    first: Annotated[str, typer.Argument(help="A model, or MODEL@SHOTS.")],
    second: Annotated[str, typer.Argument(help="The one to subtract from it.")],
    dataset: options.Dataset = options.DATASET,
    json: options.Json = False,
) -> None:
    """The difference between two evaluated runs, with its 95% interval."""
    from lingprof.cli.display import print_comparison, print_json
    from lingprof.folder.store import DatasetFolder
    from lingprof.workflows.compare import compare_runs

    results = compare_runs(DatasetFolder(dataset), first, second)
    if json:
        print_json({"comparisons": results})
    for result in () if json else results:
        print_comparison(result)


def report(
    report_folder: Annotated[
        Path, typer.Option("--report", "-o", "--output", help="The folder for the report.")
    ] = options.REPORT,
    dataset: options.Dataset = options.DATASET,
    json: options.Json = False,
) -> None:
    """Write one self-contained HTML page, with its figures and tables as files."""
    from lingprof.cli.display import print_json
    from lingprof.folder.store import DatasetFolder

    page = _write_report(DatasetFolder(dataset), report_folder)
    if json:
        print_json({"report": str(page)})
    else:
        print(page)


def _generate(folder: "DatasetFolder", given: dict[str, Any]) -> str:
    """The part that `run` and `generate` share. `given` holds the command's options."""
    from lingprof.generation.backend import Sampling
    from lingprof.generation.local import LocalBackend
    from lingprof.workflows.generate import add_run

    def pick(*names: str) -> dict[str, Any]:
        return {name: given[name] for name in names}

    shots = options.numbers(given["shots"], "--shots")
    sampling = Sampling(**pick("temperature", "top_p", "max_new_tokens", "system", "seed"))
    return add_run(
        folder,
        LocalBackend(given["model"], sampling, **pick("revision", "dtype", "device", "batch_size")),
        shots=shots or ([0] if given["quick"] else folder.suite.shots),
        samples=given["samples"] or (2 if given["quick"] else 50),
        properties=options.names(given["properties"]),
        **pick("name", "overwrite"),
    )


def _show(
    evaluations: "DatasetDict", scores: "DatasetDict", output: Path | None, json: bool
) -> None:
    from lingprof.cli.display import print_json, print_scores, save_rows
    from lingprof.evaluation.scores import as_json
    from lingprof.rows import joined

    if output:
        save_rows(joined(evaluations), output)
    (print_json if json else print_scores)(as_json(scores))


def _write_report(folder: "DatasetFolder", destination: Path) -> Path:
    from lingprof.evaluation.report.page import write_report

    with folder.reading():
        configs = {
            name: folder.read_config(name) for name in ("scores", "evaluations", "regressions")
        }
    return write_report(destination, suite=folder.suite, **configs)
