"""Choose the corpus sentences that a few-shot prompt shows."""

import logging
from collections import Counter

import regex
from datasets import Dataset

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest
from lingprof.io.rows import Row, rows_of
from lingprof.io.spelling import sentence_key
from lingprof.suites.suite import Suite

log = logging.getLogger(__name__)
# Addresses, file names, phone numbers, time stamps and rules: the stuff of signatures and headers.
_NOT_PROSE = regex.compile(
    r"(?i)https?:|www\.|@|\w\.(?:com|org|net|doc|xls|pdf|htm)|\d{3}\W{1,2}\d{4}|\d+/\d+/\d+"
    r"|[-=*_~<>]{3}|[|<>*=]|Ã"
)
_COARSE = regex.compile(
    r"(?i)\b(?:f[u*]ck|sh[i*]t|bitch|ass(?:hole)?\b|crap|sex|porn|rap(?:e|ist))"
)
_UNTIDY = regex.compile(r"[.!?,]{2}|\s[.,!?]|[,;]\p{L}|\p{Lu}{4,} \p{Lu}{2,}|[\[\]]|:\)")


def blemishes(sentence: Row, frequency: Counter[str]) -> int:
    """How many ways a sentence falls short of clean, complete prose.

    `frequency` counts the corpus's case-folded words. One that it has only once is often a typo.
    """
    text, upos = sentence["text"], sentence["upos"]
    words = zip(sentence["tokens"], upos, strict=True)
    return sum(
        (
            any(frequency[form.casefold()] < 2 and tag != "PROPN" for form, tag in words),
            not text[0].isalpha() or text[0].islower(),
            not text.endswith(tuple(".!?。")),
            not {"VERB", "AUX"} & set(upos),
            bool({"X", "SYM"} & set(upos) or {"goeswith", "list"} & set(sentence["deprels"])),
            any("Typo=Yes" in feats for feats in sentence["feats"]) or " i " in text,
            text.count('"') % 2 == 1 or text.count("(") != text.count(")"),
            bool(_UNTIDY.search(text)),
        )
    )


def is_unfit(sentence: Row) -> bool:
    """Whether a sentence should be shown to a model only for want of any other."""
    return bool(_NOT_PROSE.search(sentence["text"]) or _COARSE.search(sentence["text"]))


def choose_exemplars(corpus: Dataset, suite: Suite, n: int) -> dict[tuple[str, int], list[Row]]:
    """For each cell: fit sentences first, then the first treebank's, then the tidiest, by lot."""
    first_treebank = next(iter(suite.treebanks))
    columns = ["id", "treebank", "text", "tokens", "upos", "feats", "deprels"]
    rows = list(rows_of(corpus.select_columns(columns + suite.count_columns)))
    frequency = Counter(form.casefold() for row in rows for form in row["tokens"])
    pools: dict[tuple[str, int], list[Row]] = {cell: [] for cell in suite.cells}
    for row in rows:
        row["merit"] = (is_unfit(row), row["treebank"] != first_treebank, blemishes(row, frequency))
        row["key"] = sentence_key(row["text"])
        for name in suite.properties:
            pools.get((name, row[f"count_{name}"]), []).append(row)

    chosen = {}
    for cell, pool in pools.items():
        pool.sort(key=lambda row: row["merit"])
        # Only sentences as good as the last one needed enter the draw, with room for duplicates.
        worst = pool[min(len(pool), 20 * n) - 1]["merit"] if pool else None
        drawn = sorted(
            (row for row in pool if row["merit"] <= worst),
            key=lambda row: (row["merit"], digest(suite.exemplar_seed, cell, row["id"])),
        )
        distinct: dict[str, Row] = {}
        for row in drawn:
            distinct.setdefault(row["key"], row)
        chosen[cell] = list(distinct.values())[:n]
        if not distinct:
            raise LingprofError(
                f"No treebank sentence has {cell[0]} = {cell[1]}, so that prompt has no exemplars. "
                "Change the value in the suite, add treebanks, or use 0 shots."
            )
        if len(distinct) < n:
            log.warning("%s = %d has only %d of %d exemplars.", *cell, len(distinct), n)
    return chosen
