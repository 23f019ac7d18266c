"""Judge outputs: extract the sentence, parse it, count, and compare with the target."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import regex
from datasets import Dataset, DatasetDict

from lingprof.answers.extraction import RULES_VERSION, extract_sentence, is_no_answer
from lingprof.answers.markup import is_finished, without_emoji
from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.evaluation.inputs import read_generations
from lingprof.evaluation.signatures import signature
from lingprof.io.rows import Batch, Row, as_batch, joined, map_batches
from lingprof.languages.en.words import compose
from lingprof.parsers.base import Parser, judge_id, parse_cached
from lingprof.parsers.registry import load_parser
from lingprof.suites.corpus import CorpusFigures
from lingprof.suites.suite import Suite, default_suite
from lingprof.ud.syntax import Syntax

STORED = "stored"
_TOKEN_LIMIT = ("length", "max_tokens", "max_length")


def evaluate(
    generations: Dataset | DatasetDict | str | Path,
    parser: str | Parser = "builtin",
    *,
    suite: Suite | None = None,
    columns: Mapping[str, str] | None = None,
    name: str | None = None,
    figures: CorpusFigures | None = None,
    device: str | None = None,
) -> Dataset:
    """A judged row for each output in a dataset or a table file.

    The source needs `property`, `target`, and `sentence` (judged as it is) or `output` (to extract
    it from); `columns` maps these names to others. `parser="stored"` takes the counts that the
    rows bring. A suite of your own needs its corpus's `figures` to tell copies.
    """
    suite = suite or default_suite()
    source = Path(generations) if isinstance(generations, str | Path) else joined(generations)
    run = name or (source.stem if isinstance(source, Path) else "model")
    rows = read_generations(source, suite, default_model=run, name=name, columns=columns)
    figures = figures or CorpusFigures.shipped(suite)
    return judge(rows, load_judge(parser, suite, device), suite, figures, run)


def load_judge(parser: str | Parser, suite: Suite, device: str | None = None) -> Parser | None:
    """The parser, checked to speak the suite's language, or None for `stored`."""
    return None if parser == STORED else load_parser(parser, device, suite.language)


def judge(
    generations: Dataset,
    parser: Parser | None,
    suite: Suite,
    figures: CorpusFigures | None,
    run: str,
) -> Dataset:
    """Rows of `evaluations` from rows of `generations`. Without a parser, stored counts serve."""
    features = schema.evaluation_features(suite)
    added = [column for column in features if column not in schema.GENERATIONS]

    def judge_batch(batch: Batch) -> Batch:
        rows = _parsed(batch, parser, suite) if parser else _stored(batch, suite, run)
        for row, name, target in zip(rows, batch["property"], batch["target"], strict=True):
            row["count"] = row.get(f"count_{name}")
            row["success"] = row["count"] == target
            row["is_copy"] = figures and figures.has_sentence(row["sentence"] or "")
        return as_batch(rows, added)

    return map_batches(
        generations, judge_batch, features, f"Judging {run}", 250 if parser else 2000
    )


def sentences_to_parse(generations: Dataset, suite: Suite) -> Iterator[str]:
    """The sentence in each output that has one, as a parser would get it, on one line."""
    for batch in generations.iter(1000):
        for row in (_answer(batch, index, suite) for index in range(len(batch["id"]))):
            if not row["no_answer"]:
                yield " ".join(_for_parser(row["sentence"]).split())


def _parsed(batch: Batch, parser: Parser, suite: Suite) -> list[Row]:
    signed = signature(suite.id, judge_id(parser), RULES_VERSION)
    rows = [
        _answer(batch, index, suite) | {"judge": parser.name, "signature": signed}
        for index in range(len(batch["id"]))
    ]
    answered = [row for row in rows if not row["no_answer"]]
    texts = [_for_parser(row["sentence"]) for row in answered]
    for row, (tree, fits) in zip(answered, parse_cached(parser, texts), strict=True):
        if tree:
            row |= tree.columns() | suite.counts(Syntax(tree))
            row |= {"n_tokens": len(tree), "over_window": not fits}
    return rows


def _answer(batch: Batch, index: int, suite: Suite) -> Row:
    if "sentence" in batch:
        sentence, more = batch["sentence"][index], False
    else:
        echoes = suite.echoes(*(batch[column][index] for column in ("property", "target", "shots")))
        sentence, more = extract_sentence(batch["output"][index], *echoes)
    hit_limit = (batch["finish_reason"][index] or "").lower() in _TOKEN_LIMIT
    return {
        "sentence": sentence,
        "no_answer": is_no_answer(_for_parser(sentence or "")),
        "more_sentences": more,
        "cut_off": hit_limit and not more and not is_finished(sentence or ""),
        "over_window": False,
    }


def _for_parser(sentence: str) -> str:
    """Emoji are no words of the sentence, and would lengthen its links."""
    composed = compose(sentence)
    bare = without_emoji(composed)
    return bare if bare == composed else regex.sub(r" (?=[.,!?;:](?: |$))", "", bare)


def _stored(batch: Batch, suite: Suite, run: str) -> list[Row]:
    """Counts as they came, even where the text is no answer: the paper scored those rows too."""
    rows = []
    texts = batch.get("sentence", batch["output"])
    for index, (text, stored) in enumerate(zip(texts, batch["stored_counts"], strict=True)):
        counts, name = json.loads(stored or "{}"), batch["property"][index]
        no_answer = is_no_answer(text)
        if name not in counts and not no_answer:
            raise LingprofError(
                f"{batch['id'][index]} brings no count of {name}, which --parser stored needs. "
                f"Add a column count_{name}, or use --parser builtin."
            )
        # Counts from different sources come from different parsers, so they are different judges.
        origin = "paper" if schema.is_from_paper(batch["settings"][index]) else f"run:{run}"
        rows.append(
            {f"count_{key}": value for key, value in counts.items()}
            | {"n_tokens": counts.get("n_tokens"), "sentence": text and text.strip()}
            | {"no_answer": no_answer, "judge": STORED}
            | {"signature": signature(suite.id, f"{STORED}@{origin}", "none")}
        )
    return rows
