"""Assemble the report: one self-contained HTML page, and its figures and tables as files."""

import base64
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from datasets import Dataset, DatasetDict

from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.evaluation.agreement import Agreement, agreements
from lingprof.evaluation.formats import decimal, percent, with_interval
from lingprof.evaluation.frames import suite_of
from lingprof.evaluation.leaderboard import marks_of, shipped_standings
from lingprof.folder.manifest import split_name
from lingprof.io.hashing import digest
from lingprof.io.rows import rows_of
from lingprof.parsers.ceiling import known_ceiling
from lingprof.report import (
    control_figures,
    control_tables,
    judge_tables,
    perplexity_figures,
    perplexity_tables,
)
from lingprof.report.files import PAGE, check_folder, replace_files
from lingprof.report.levels import by_level
from lingprof.report.outputs import pack_outputs
from lingprof.report.picture import STYLE, Picture
from lingprof.report.results import Section, Study, sections_of
from lingprof.report.table import Table
from lingprof.suites.suite import Suite
from lingprof.version import __version__

_Item = Picture | Table


def write_report(
    folder: str | Path,
    scores: DatasetDict | None = None,
    evaluations: Dataset | Mapping[str, Dataset] | None = None,
    regressions: Mapping[str, Dataset] | None = None,
    suite: Suite | str | None = None,
) -> Path:
    """Write `index.html`, `figures/` and `tables/` into `folder`, and return the page's path.

    The page shows whichever results it is given: those of `score`, `evaluate` and `regress`.
    """
    judged = {"evaluations": evaluations} if isinstance(evaluations, Dataset) else evaluations or {}
    scores = scores or DatasetDict()
    chosen = suite_of([*scores.values(), *judged.values()], suite)
    return write_studies(Path(folder), [Study(chosen, scores, judged, regressions or {})])


def write_studies(folder: Path, studies: list[Study]) -> Path:
    sections = [
        (s.suite, each) for s in studies for each in sections_of(s.scores, shipped_standings())
    ]
    fits = [row for s in studies for rows in s.regressions.values() for row in rows_of(rows)]
    if not sections and not fits:
        raise LingprofError(
            "Nothing to report. Run `lingprof evaluate` or `lingprof perplexity regress` "
            "first, with the same --dataset."
        )
    check_folder(folder)
    pairs = [pair for study in studies for pair in agreements(study.evaluations, study.suite)]
    disputed = {row["id"] for pair in pairs for row in pair.disagreements}
    fixed = [suite for suite, _ in sections if not suite.constraints]
    first = [section for suite, section in sections if suite is fixed[0]] if fixed else []

    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=".lingprof-") as scratch,
        mpl.rc_context(STYLE),
    ):
        files = _Files(Path(scratch))
        context = {
            "sections": [
                _section(each, suite, files, len(sections) > 1, pairs) for suite, each in sections
            ],
            "judges": [_judges(pair, files) for pair in pairs],
            "treebank": files.save(
                control_figures.treebank_matrix(first, fixed[0]) if first else ()
            ),
            "perplexity": files.save(_perplexity(fits)) if fits else [],
            "outputs": pack_outputs(studies, disputed)
            if any(s.evaluations for s in studies)
            else None,
            "notices": [notice for study in studies for notice in study.notices],
        }
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.globals.update(percent=percent, decimal=decimal, with_interval=with_interval)
        html = environment.get_template("page.html.jinja").render(context, version=__version__)
        (Path(scratch) / PAGE).write_text(html, encoding="utf-8")
        replace_files(Path(scratch), folder)
    return folder / PAGE


class _Files:
    def __init__(self, root: Path) -> None:
        self.root = root

    def save(
        self, items: Iterable[_Item], signature: str = "", subfolder: str = ""
    ) -> list[dict[str, Any]]:
        """Save each figure or table, and return what the template needs to show it."""
        shown = []
        for item in items:
            place = Path("tables" if isinstance(item, Table) else "figures", subfolder)
            (self.root / place).mkdir(parents=True, exist_ok=True)
            block: dict[str, Any] = {
                "item": item,
                "file": (place / item.name).as_posix(),
                "image": None,
            }
            if isinstance(item, Table):
                item.save(self.root / place, signature)
            else:
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Glyph .* missing from font")
                    block["image"] = base64.b64encode(item.save(self.root / place)).decode()
                block["width"] = round(item.figure.get_figwidth() * 130)
            shown.append(block)
        return shown


def _section(
    section: Section, suite: Suite, files: _Files, one_of_several: bool, pairs: list[Agreement]
) -> dict[str, Any]:
    judge = section.runs[0].overall["judge"]
    signature = section.runs[0].overall["signature"]
    subfolder = f"{split_name(judge)}-{digest(section.signature)[:6]}" if one_of_several else ""
    ceiling = known_ceiling(suite, Signature.read(signature).judge)
    unsteady = {
        (swap[place], swap["shots"])
        for pair in pairs
        if {Signature.read(signature).judge, section.signature} & set(pair.judges)
        for swap in pair.swaps
        for place in ("ahead", "behind")
    }
    levels = [row for run in section.runs for row in run.levels.values()]
    main: list[_Item] = [
        control_figures.leaderboard(section),
        *(item for board in section.boards for item in by_level(board, levels)),
        *(control_tables.leaderboard(board, unsteady) for board in section.boards),
        control_tables.diagnostics(section),
    ]
    details: list[_Item] = [
        *control_tables.paper_tables(section, suite),
        *([judge_tables.ceiling(ceiling)] if ceiling else []),
        *control_figures.success_by_value(section, suite),
        *(() if suite.constraints else control_figures.control_matrices(section, suite)),
    ]
    return {
        "judge": judge,
        "signature": signature,
        "ceiling": ceiling,
        "has_unsteady": bool(unsteady),
        "suite": suite,
        "marks": marks_of(section.boards),
        "has_partial": any(run.overall["partial"] for run in section.runs),
        "fluency_models": sorted({run.overall["fluency_model"] for run in section.runs} - {None}),
        "main": files.save(main, signature, subfolder),
        "details": files.save(details, signature, subfolder),
    }


def _judges(pair: Agreement, files: _Files) -> dict[str, Any]:
    signed, subfolder = " and ".join(pair.judges), f"judges-{digest(pair.judges)[:6]}"
    return vars(pair) | {
        "tables": files.save(judge_tables.agreement_tables(pair), signed, subfolder)
    }


def _perplexity(fits: list[dict[str, Any]]) -> list[_Item]:
    lengths = dict.fromkeys(row["length"] for row in fits if row["analysis"] == "feature")
    rankings = filter(None, (perplexity_tables.feature_ranking(fits, length) for length in lengths))
    pictures = [*perplexity_figures.by_group(fits), *perplexity_figures.by_feature(fits)]
    return [*pictures, perplexity_tables.regression_summary(fits), *rankings]
