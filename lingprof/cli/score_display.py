"""What `run`, `evaluate` and `compare` print."""

from collections.abc import Iterable

from lingprof.cli.display import print_table
from lingprof.formats import NOT_SIGNIFICANT, decimal, is_weak, percent, with_interval
from lingprof.leaderboard import boards
from lingprof.rows import Row

_DETAILED_RUNS = 4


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
    return [
        row["property"] or "overall",
        f"{row['n']:,}",
        with_interval(row, "success_rate", percent),
        f"{NOT_SIGNIFICANT} " * is_weak(row) + decimal(row["spearman"]),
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
