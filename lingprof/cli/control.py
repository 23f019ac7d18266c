"""Commands for linguistic control: run, generate, evaluate, extract, compare and report."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lingprof.cli import options
from lingprof.cli.generation import Generation, with_generation_options
from lingprof.errors import LingprofError

if TYPE_CHECKING:
    from datasets import DatasetDict


log = logging.getLogger(__name__)

ParserOrStored = Annotated[
    str,
    typer.Option("--parser", help=f"{options.PARSERS}; or stored, for the rows' own counts."),
]
Outputs = Annotated[
    str | None,
    typer.Argument(help="A table, a folder or a Hub id. By default the dataset's generations."),
]


@with_generation_options()
def run(
    generation: Generation,
    parser: options.Parser = "builtin",
    fluency: options.Fluency = None,
    report_folder: options.ReportFolder = options.REPORT,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Prompt a model, judge its outputs, print its scores and write the report."""
    from lingprof.evaluation.judge import Judge
    from lingprof.report.files import check_folder
    from lingprof.workflows.evaluate import evaluate_runs
    from lingprof.workflows.reports import report_on
    from lingprof.workflows.runs import stored_runs

    if parser == "stored":
        raise LingprofError("New outputs have no stored counts. Leave out --parser.")
    check_folder(report_folder)
    folder = generation.open_folder()
    judge = Judge(folder.suite, parser, device=generation.device)  # Before the long part.
    runs = stored_runs(folder, [generation.add_to(folder)])
    results = evaluate_runs(folder, runs, judge, fluency=fluency, device=generation.device)
    _show(*results, output, json)
    log.info("\nReport: %s", report_on(folder, report_folder, newest=results[0]))


@with_generation_options()
def generate(
    generation: Generation,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Prompt a model, and store its raw outputs as a split of `generations`."""
    from lingprof.cli.display import save_rows, show_contents

    folder = generation.open_folder()
    split = generation.add_to(folder)
    if output:
        save_rows(folder.read("generations", split), output)
    show_contents(folder, ["generations"], json)


def evaluate(
    source: Outputs = None,
    parser: ParserOrStored = "builtin",
    column: options.Columns = None,
    corrections: Annotated[
        Path | None, typer.Option(help="A file from `lingprof unsure`, with counts filled in.")
    ] = None,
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
    """Judge outputs and print scores. A row needs its output, and what was asked."""
    from lingprof.evaluation.corrections import CorrectedJudge
    from lingprof.evaluation.stored import load_judge
    from lingprof.workflows.evaluate import evaluate_runs
    from lingprof.workflows.runs import gather

    options.keep_apart(output, source, corrections)
    folder, runs = gather(source, dataset, suite, hub_id, name, options.column_map(column))
    judge = load_judge(parser, folder.suite, device)
    if corrections:
        judge = CorrectedJudge(folder.suite, parser, corrections, device)
    results = evaluate_runs(
        folder, runs, judge, fluency=fluency, overwrite=overwrite, device=device
    )
    if isinstance(judge, CorrectedJudge) and judge.unused:
        log.warning(
            "%d corrected sentences are in none of these outputs, such as %r.",
            *(len(judge.unused), min(judge.unused)[:80]),
        )
    _show(*results, output, json)


def unsure(
    output: options.RequiredOutput,
    parser: Annotated[
        str | None, typer.Option(help="A second judge, which fills in the counts for you.")
    ] = None,
    overwrite: options.Overwrite = False,
    device: options.Device = None,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
) -> None:
    """Write the counts that the judge is unsure of, for a person or a second judge to correct."""
    from lingprof.cli.display import save_rows
    from lingprof.evaluation.corrections import unsure_counts
    from lingprof.folder.store import DatasetFolder
    from lingprof.parsers.registry import load_parser
    from lingprof.workflows.folders import view_of

    if output.exists() and not overwrite:
        raise LingprofError(
            f"{output} exists, and may hold corrections. Give -o another name, or pass --overwrite."
        )
    folder = view_of(DatasetFolder(dataset), suite)
    judged = [
        r for r in folder.read_config("evaluations").values() if r[0]["confidence"] is not None
    ]
    if not judged:
        raise LingprofError(
            f"{dataset} has no verdicts of a built-in judge. Run `lingprof evaluate`."
        )
    second = load_parser(parser, device, folder.suite.language) if parser else None
    save_rows(unsure_counts(judged, folder.suite, second), output)
    log.info("Once `count` is filled in, run `lingprof evaluate --corrections %s`.", output)


def extract(
    source: Outputs = None,
    column: options.Columns = None,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
) -> None:
    """Print each sentence that `evaluate` would parse, once, for a parser of your own."""
    from lingprof.evaluation.judging import sentences_to_parse
    from lingprof.workflows.runs import gather

    folder, runs = gather(source, dataset, suite, None, None, options.column_map(column))
    found = (text for run in runs for text in sentences_to_parse(folder.suite, run.rows))
    sys.stdout.writelines(f"{text}\n" for text in dict.fromkeys(found))


def compare(
    first: Annotated[str, typer.Argument(help="A model, as [SUITE:]MODEL[@SHOTS].")],
    second: Annotated[str, typer.Argument(help="The one to subtract from it.")],
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    json: options.Json = False,
) -> None:
    """The difference between two evaluated runs, with its 95% interval."""
    from lingprof.cli.display import print_json
    from lingprof.cli.score_display import print_comparison
    from lingprof.folder.store import DatasetFolder
    from lingprof.workflows.compare import compare_runs
    from lingprof.workflows.folders import view_of

    folder = view_of(DatasetFolder(dataset), suite)
    results = compare_runs([folder] if suite else folder.views(), first, second)
    if json:
        print_json({"comparisons": results})
    for result in () if json else results:
        print_comparison(result)


def report(
    report_folder: Annotated[
        Path, typer.Option("--report", "-o", "--output", help="The folder for the report.")
    ] = options.REPORT,
    dataset: options.Dataset = options.DATASET,
    suite: Annotated[str | None, typer.Option(help="Only this of the folder's suites.")] = None,
    shipped: Annotated[bool, typer.Option(help="Show the scores that come with lingprof.")] = True,
    json: options.Json = False,
) -> None:
    """Write one self-contained HTML page, with its figures and tables as files."""
    from lingprof.cli.display import print_json
    from lingprof.folder.store import DatasetFolder
    from lingprof.workflows.folders import view_of
    from lingprof.workflows.reports import report_on

    page = report_on(
        view_of(DatasetFolder(dataset), suite), report_folder, suite is None, shipped=shipped
    )
    if json:
        print_json({"report": str(page)})
    else:
        print(page)


def _show(
    evaluations: "DatasetDict", scores: "DatasetDict", output: Path | None, json: bool
) -> None:
    from lingprof.cli.display import print_json, save_rows
    from lingprof.cli.score_display import print_scores
    from lingprof.evaluation.leaderboard import shipped_standings
    from lingprof.evaluation.scores import as_json
    from lingprof.io.rows import joined

    if output:
        save_rows(joined(evaluations), output)
    if json:
        print_json(as_json(scores))
    else:
        print_scores(as_json(scores), shipped_standings())
