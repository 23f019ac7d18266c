"""The table, the plot and the words that show a contrast between groups of texts."""

from collections.abc import Iterator

from datasets import DatasetDict

from lingprof.evaluation.formats import decimal, p_value, percent, with_interval
from lingprof.report.picture import COLOURS, Picture, new_figure, wrap
from lingprof.report.table import Table

_PLOTTED, _MOST_MEANS = 20, 6


def findings(result: DatasetDict) -> Iterator[str]:
    summary, features = result["summary"][0], result["features"]
    sizes = ", ".join(f"{row['group']} ({row['n']:,})" for row in result["groups"])
    control = ", at the same sentence length" * summary["control_length"]
    yield f"The groups of {summary['by']}, with their numbers of {summary['unit']}s, are {sizes}."
    yield (
        f"{sum(features['significant'])} of {len(features)} features differ{control}, after "
        "correcting for their number."
    )
    if summary["accuracy"] is None:
        yield "There is too little text to test whether the features tell the groups apart."
    else:
        alone = summary["length_accuracy"]
        yield (
            f"Together they place {with_interval(summary, 'accuracy', percent)} percent of unseen "
            f"{summary['unit']}s in the right group, where chance gives "
            + percent(summary["chance"])
            + f" and length alone {percent(alone)}" * (alone is not None)
            + "."
        )
    if summary["constant"]:
        yield f"{len(summary['constant'])} features do not vary{control}, and were not tested."
    if summary["left_out"]:
        yield f"{summary['left_out']:,} rows were left out for want of a text or a group."


def contrast_table(result: DatasetDict) -> Table:
    """The means of many groups would make it too wide, so then it has those of the two ends."""
    rows, names = result["features"].to_list(), result["groups"]["group"][:]
    means, ends = names if len(names) <= _MOST_MEANS else [], ["first", "second"] * (len(names) > 2)
    control = ", at the same sentence length" * result["summary"][0]["control_length"]
    return Table(
        "contrast",
        "Each feature in each group",
        f"The effect is Hedges' g: {_direction(names)}, in standard deviations{control}. The "
        "p-value is corrected for the number of features.",
        ["feature", *means, *(["highest", "lowest"] if ends else []), "effect [95%]", "p"],
        [
            [
                row["feature"],
                *(decimal(row[f"mean_{name}"]) for name in means),
                *(row[end] for end in ends),
                with_interval(row, "effect_size", decimal),
                p_value(row["p_holm"]),
            ]
            for row in rows
        ],
        rows,
    )


def contrast_plot(result: DatasetDict) -> Picture:
    rows, names = result["features"].to_list()[:_PLOTTED], result["groups"]["group"][:]
    figure = new_figure(0.8 + 0.18 * len(rows), 6.0)
    axes, labels = figure.subplots(), []
    for place, row in enumerate(rows):
        size, colour = row["effect_size"], COLOURS[row["effect_size"] < 0]
        face, errors = (
            colour if row["significant"] else "white",
            [[size - row["ci_low"]], [row["ci_high"] - size]],
        )
        axes.errorbar(size, place, xerr=errors, fmt="o", color=colour, mfc=face, ms=4, capsize=2)
        labels.append(
            row["feature"]
            + f" ({row['first'][-24:]} over {row['second'][-24:]})" * (len(names) > 2)
        )
    axes.axvline(0, color="0.4", lw=0.8)
    axes.set_yticks(range(len(rows)), labels)
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=wrap(f"Hedges' g: {_direction(names)}", 70))
    axes.grid(axis="x", color="0.92")
    caption = "Each bar is a 95% interval. A hollow point is not significant after correction."
    return Picture("contrast", "The features that differ most", caption, figure)


def _direction(names: list[str]) -> str:
    return f"{names[0]} less {names[1]}" if len(names) == 2 else "the highest group less the lowest"
