"""A model's languages side by side, with the judge's accuracy in each."""

from collections.abc import Iterator

from lingprof.configs.signature import Signature
from lingprof.evaluation.formats import percent, with_interval
from lingprof.evaluation.leaderboard import title_of
from lingprof.io.rows import Row
from lingprof.languages.registry import language_of
from lingprof.parsers.accuracy import counts_exact
from lingprof.report.results import Section
from lingprof.report.table import Table

_KEPT = ("model", "shots", "n", "success_rate", "ci_low", "ci_high", "proper_rate", "unsure_rate")


def side_by_side(sections: list[Section]) -> Iterator[Table]:
    by_model: dict[str, list[Row]] = {}
    for section in sections:
        language = section.suite.language
        for row in (run.overall for run in section.runs):
            accuracy = counts_exact(Signature.read(row["signature"]).judge, language)
            by_model.setdefault(title_of(row), []).append(
                {key: row[key] for key in (*_KEPT, "is_rough", "signature")}
                | {"language": language, "suite": section.suite.name, "judge_accuracy": accuracy}
            )
    several = {m: rows for m, rows in by_model.items() if len({r["language"] for r in rows}) > 1}
    if several:
        yield Table(
            "languages",
            "Languages side by side",
            "Rates are in percent. Each language has its own items, so a gap between two is not "
            "all the model's. The last column is the share of counts that the judge gets right in "
            "that language's treebanks.",
            ["language", "model", "outputs", "success [95%]", "proper", "unsure", "judge right"],
            [
                [
                    f"{language_of(r['language']).name} ({r['suite']})"
                    + " ≈" * bool(r["is_rough"]),
                    model + f", {r['shots']}-shot" * bool(r["shots"]),
                    f"{r['n']:,}",
                    with_interval(r, "success_rate", percent),
                    *(percent(r[key]) for key in ("proper_rate", "unsure_rate", "judge_accuracy")),
                ]
                for model, rows in several.items()
                for r in rows
            ],
            [row for rows in several.values() for row in rows],
        )
