"""What `run`, `evaluate` and `compare` print."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from lingprof.cli.display import print_table
from lingprof.evaluation.formats import (
    NOT_SIGNIFICANT,
    UNDEFINED,
    decimal,
    is_weak,
    p_value,
    percent,
    with_interval,
)
from lingprof.evaluation.leaderboard import Board, boards, levels_of, marks_of, title_of
from lingprof.io.rows import Row

_DETAILED_RUNS = 4


def print_scores(document: Row, published: Iterable[Row]) -> None:
    """Each run by property, then the runs side by side, among the `published` ones."""
    summary = document["summary"]
    for run in summary if len(summary) <= _DETAILED_RUNS else ():
        keys = ("evaluation", "model", "shots")
        rows = [row for row in document["properties"] if all(row[k] == run[k] for k in keys)]
        print_table(
            f"{run['model']}, {run['shots']}-shot",
            ["property", "n", "success % [95%]", "ρ", "mean miss"],
            [_property_cells(row) for row in rows] + [_property_cells(run)],
        )
    ranked = boards(summary, published)
    for board in ranked:
        _print_board(board)
        _print_levels(board, document.get("levels", ()))
    print("\nρ is Spearman's. Its mean takes correlations that are not significant as 0.")
    for mark in marks_of(ranked):
        print(mark)
    if any(row["partial"] for row in summary):
        print("A partial run did not answer every prompt equally often, so it has no rank.")
    for row in summary:
        if notes := list(_notes(row)):
            print(fill(f"{title_of(row)}, {row['shots']}-shot: {'; '.join(notes)}.", 80))
    if len(summary) > _DETAILED_RUNS:
        print("For results by property, pass --json or run `lingprof report`.")


def _notes(row: Row) -> Iterator[str]:
    if row.get("unsure_rate") == 0:
        yield "the judge is sure of every verdict"
    elif row.get("unsure_rate"):
        unsure, least, most = (
            percent(row[f"{k}_rate"]) for k in ("unsure", "least_success", "most_success")
        )
        yield f"the judge is unsure of {unsure}%, so success lies between {least}% and {most}%"
    if row["doubtful_rate"] is not None:
        yield f"the choice of sentence is doubtful in {percent(row['doubtful_rate'])}%"
    if row["tagged_rate"] is not None and (row["tagged_rate"] or row["floor"] is None):
        yield f"{percent(1 - row['tagged_rate'])}% have no tags"
    if row["copy_rate"]:
        yield f"{percent(row['copy_rate'])}% copy the corpus"
    if row["mean_output_tokens"]:
        thinking = f" ({row['mean_reasoning_tokens'] or 0:,.0f} of reasoning)"
        yield f"{row['mean_output_tokens']:,.0f} tokens an output" + thinking * bool(
            row["mean_reasoning_tokens"]
        )
    if row["repeats"]:
        yield f"{row['repeats']:,} outputs only repeat another, and narrow no interval"
    if filtered := round((row["filtered_rate"] or 0) * row["n"]):
        yield f"a content filter stopped {filtered}, which fail"
    if unparsed := round(row["unparsed_rate"] * row["n"]):
        yield f"the judge failed on {unparsed}, which fail"


def _property_cells(row: Row) -> list[object]:
    return [
        row["property"] or "overall",
        f"{row['n']:,}",
        with_interval(row, "success_rate", percent),
        f"{NOT_SIGNIFICANT} " * is_weak(row) + decimal(row["spearman"]),
        decimal(row["mean_signed_miss"]),
    ]


def _print_board(board: Board) -> None:
    rates = {"proper": "proper_success_rate", "novel": "novel_success_rate"}
    if any(row["floor"] is None for row in board.rows):
        rates = {"bounds met": "bounds_met_rate", "proper": "proper_rate"}
    rates |= {"no answer": "no_answer_rate"}
    if any(row["fluency_model"] for row in board.rows):
        rates |= {"fluent": "fluent_rate", "success if fluent": "fluent_success_rate"}
    floors = {percent(row["floor"]) for row in board.rows}
    floors = set() if floors == {UNDEFINED} else floors
    title = f"{board.shots}-shot, " + "".join(
        f"where the floor is {f}%, " for f in floors if len(floors) == 1
    )
    rates = {"floor": "floor"} | rates if len(floors) > 1 else rates
    names = _without_owners([row["label"] for row in board.rows])
    print_table(
        f"{title}under\n{board.rows[0]['signature']}",
        ["model", "n", "success % [95%]", *rates, "mean ρ"],
        (
            [name, f"{row['n']:,}", with_interval(row, "success_rate", percent)]
            + [percent(row[column]) for column in rates.values()]
            + [decimal(row["spearman"])]
            for name, row in zip(names, board.rows, strict=True)
        ),
        bold=[index for index, row in enumerate(board.rows) if not row["published"]],
    )


def _print_levels(board: Board, own: Iterable[Row]) -> None:
    levels, runs = levels_of(board, own)
    if levels:
        names = _without_owners([row["label"] for row, _ in runs])
        print_table(
            "Success % by the number of bounds",
            ["model", *map(str, levels)],
            (
                [name, *(percent(held[n]["success_rate"] if n in held else None) for n in levels)]
                for name, (_, held) in zip(names, runs, strict=True)
            ),
            bold=[index for index, (row, _) in enumerate(runs) if not row["published"]],
        )


def _without_owners(labels: list[str]) -> list[str]:
    """Hub ids without the part before the slash, unless that is what tells two apart."""
    short = [label.split("/", 1)[-1] for label in labels]
    return short if len(set(short)) == len(set(labels)) else labels


def print_comparison(result: Row) -> None:
    sides = [result["first"], result["second"]]
    is_across = sides[0]["suite"] != sides[1]["suite"]
    first, second = (f"{s['suite']}:" * is_across + f"{s['model']}@{s['shots']}" for s in sides)
    rows = []
    for row in result["differences"]:
        show = decimal if row["measure"] == "spearman_raw" else percent
        difference = with_interval(row, "difference", show)
        rows.append([row["measure"], show(row["first"]), show(row["second"]), difference])
    cells = f"{result['cells']} shared cells{' (partial)' * result['partial']}"
    title = f"{first} less {second}\n{cells}, under\n{result['signature']}"
    print_table(title, ["measure", "first", "second", "difference [95%]"], rows)
    if result["judge_range"]:
        low, high = map(percent, result["judge_range"])
        cause = "could be the judge's doing" if result["could_be_judge"] else "stands either way"
        note = (
            "If unsure verdicts went either way, the difference in success would lie between "
            f"{low} and {high}. It {cause}."
        )
        print("\n" + fill(note if low != high else "The judge is sure of every verdict.", 80))
    print_table(
        "Percent of bounds met, with p corrected for the number of properties",
        ["property", "first", "second", "difference [95%]", "p"],
        (
            [
                row["property"],
                percent(row["first"]),
                percent(row["second"]),
                with_interval(row, "difference", percent),
                p_value(row["p_holm"]),
            ]
            for row in result["properties"]
        ),
    )
