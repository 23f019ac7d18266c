"""The tables of the perplexity study."""

from lingprof.evaluation.formats import UNDEFINED, decimal, with_interval
from lingprof.io.rows import Row
from lingprof.report.table import Table


def target_of(rows: list[Row]) -> str:
    return str(rows[0].get("target") or "perplexity")


def with_readable_names(rows: list[Row]) -> list[Row]:
    """Each split goes by its model, and by the rest of its name only where that tells two apart."""
    models = {row["scored"]: row["model"] for row in rows if row["model"] and "." in row["scored"]}
    names = {
        split: model
        + f" ({', '.join(split.split('.')[1:])})" * (list(models.values()).count(model) > 1)
        for split, model in models.items()
    }
    return [
        row | {key: names.get(row[key], row[key]) for key in ("scored", "features")} for row in rows
    ]


def feature_ranking(rows: list[Row], length: int | None) -> Table | None:
    """Each feature alone, in the order of the first model's ranking."""
    fits = [r for r in rows if (r["analysis"], r["length"]) == ("feature", length) and r["rank"]]
    if not fits:
        return None
    models = list(dict.fromkeys(row["scored"] for row in fits))
    cell = {
        (row["features"], row["scored"]): f"{with_interval(row, 'spearman', decimal)} "
        f"{'+' if row['direction'] > 0 else '-'} ({row['rank']})"
        for row in fits
    }
    ordered = sorted(fits, key=lambda row: (models.index(row["scored"]), row["rank"]))
    features = dict.fromkeys(row["features"] for row in ordered)
    return Table(
        f"perplexity-features-{length or 'all'}",
        f"Each feature alone, {f'at length {length}' if length else 'all lengths'}",
        "Out-of-fold Spearman [95%], whether more of the feature raises (+) or lowers (-) "
        f"{target_of(rows)}, and its rank.",
        ["feature", *models],
        [[name, *(cell.get((name, model), UNDEFINED) for model in models)] for name in features],
        ordered,
    )


def regression_summary(rows: list[Row]) -> Table:
    shown = [
        r
        for r in rows
        if r["analysis"] == "agreement" or (r["analysis"] != "feature" and r["length"] is None)
    ]
    return Table(
        "perplexity-summary",
        "Agreement, baselines and groups",
        "Spearman [95%]. A shuffled target should come out near 0. The gain is that of the "
        "features with length, over length alone.",
        ["scores", "analysis", "features", "length", "sentences", "Spearman [95%]", "gain [95%]"],
        [
            [
                *(row[key] for key in ("scored", "analysis", "features")),
                str(row["length"] or "all"),
                f"{row['n']:,}",
                row["declined"] or with_interval(row, "spearman", decimal),
                with_interval(row, "gain", decimal),
            ]
            for row in shown
        ],
        [row for row in rows if row["analysis"] != "feature"],
    )
