"""Results on stdout, as tables or JSON."""

import json
import logging
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from datasets import Dataset
from rich import box
from rich.console import Console
from rich.table import Table

from lingprof.formats import decimal, percent, with_interval
from lingprof.leaderboard import boards
from lingprof.rows import tables_of
from lingprof.statistics import is_significant
from lingprof.tables.write import write_table

log = logging.getLogger(__name__)

Row = dict[str, Any]
_DETAILED_RUNS = 4


def print_json(document: object) -> None:
    print(json.dumps(document, indent=1, allow_nan=False))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    print(f"\n{title}")
    # Names come from users' files, so nothing in them may be read as markup.
    width = None if sys.stdout.isatty() else 200
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def save_rows(rows: Dataset, path: Path) -> None:
    write_table(tables_of(rows), rows.features.arrow_schema, path)
    log.info("Wrote %s rows to %s.", f"{len(rows):,}", path)


def report_skipped(skipped: Counter[str] | None) -> None:
    if skipped:
        reasons = ", ".join(f"{reason}: {n}" for reason, n in skipped.most_common())
        log.warning("Skipped %d invalid sentences (%s).", skipped.total(), reasons)


def print_scores(document: Row, published: Iterable[Row]) -> None:
    """Each run by property, then the runs side by side, among the `published` ones."""
    summary = document["summary"]
    for run in summary if len(summary) <= _DETAILED_RUNS else ():
        keys = ("evaluation", "model", "shots")
        rows = [row for row in document["properties"] if all(row[k] == run[k] for k in keys)]
        print_table(
            f"{run['model']}, {run['shots']}-shot",
            ["property", "n", "success % [95%]", "Spearman", "mean miss"],
            [_property_cells(row) for row in rows] + [_property_cells(run)],
        )
    ranked = boards(summary, published)
    listed = [row for board in ranked for row in board.rows]
    for board in ranked:
        fluent = any(row["fluency_model"] for row in board.rows)
        header = [
            "model",
            "n",
            "success % [95%]",
            "floor",
            "novel",
            "copies",
            "no answer",
            "Spearman",
        ]
        print_table(
            f"{board.shots}-shot, {board.rows[0]['signature']}",
            header + ["fluent", "success if fluent"] * fluent,
            (_summary_cells(row, fluent) for row in board.rows),
        )
    print("\nMean Spearman takes correlations that are not significant (n.s.) as 0.")
    if any(row["published"] for row in listed):
        print("* A score that comes with lingprof.")
    if any(row["from_paper"] for row in listed):
        print("† The 2024 paper's outputs, prompted in another way.")
    if any(row["partial"] for row in summary):
        print(
            "A partial run lacks cells or has unequal ones, and is not comparable with a full one."
        )
    for row in summary:
        if unparsed := round(row["unparsed_rate"] * row["n"]):
            print(f"The judge failed on {unparsed} of {row['model']}'s outputs, so they fail.")
    if len(summary) > _DETAILED_RUNS:
        print("For results by property, pass --json or run `lingprof report`.")


def _property_cells(row: Row) -> list[object]:
    weak = row["property"] and row["spearman"] is not None and not is_significant(row["p_value"])
    return [
        row["property"] or "overall",
        f"{row['n']:,}",
        with_interval(row, "success_rate", percent),
        ("n.s. " if weak else "") + decimal(row["spearman"]),
        decimal(row["mean_signed_miss"]),
    ]


def _summary_cells(row: Row, fluent: bool) -> list[object]:
    rates = ["floor", "novel_success_rate", "copy_rate", "no_answer_rate"]
    return [
        row["label"],
        f"{row['n']:,}",
        with_interval(row, "success_rate", percent),
        *(percent(row[name]) for name in rates),
        decimal(row["spearman"]),
        *(percent(row[name]) for name in ["fluent_rate", "fluent_success_rate"] * fluent),
    ]


def print_comparison(result: Row) -> None:
    first, second = (f"{result[s]['model']}@{result[s]['shots']}" for s in ("first", "second"))
    rows = []
    for row in result["differences"]:
        show = decimal if row["measure"] == "spearman_raw" else percent
        difference = with_interval(row, "difference", show)
        rows.append([row["measure"], show(row["first"]), show(row["second"]), difference])
    title = (
        f"{result['cells']} shared cells{' (partial)' * result['partial']}, {result['signature']}"
    )
    print_table(title, ["measure", first, second, "difference [95%]"], rows)


def print_regressions(name: str, rows: list[Row]) -> None:
    """The figures for all lengths. The rest are in the folder, the report and `--json`."""
    overall = [row for row in rows if row["length"] is None]
    shown = [row for row in overall if row["analysis"] != "feature"]
    shown += sorted(
        (row for row in overall if 0 < (row["rank"] or 0) <= 10), key=lambda r: r["rank"]
    )
    if all(row["declined"] for row in shown):
        shown = shown[:1] + [
            row for row in rows if row["analysis"] != "feature" and not row["declined"]
        ]
    print_table(
        name,
        ["analysis", "features", "length", "n", "Spearman [95%]", "gain over length", "direction"],
        (
            [
                row["analysis"],
                row["features"],
                row["length"] or "all",
                f"{row['n']:,}",
                row["declined"] or with_interval(row, "spearman", decimal),
                "" if row["gain"] is None else with_interval(row, "gain", decimal),
                {1: "+", -1: "-"}.get(row["direction"], ""),
            ]
            for row in shown
        ),
    )
