"""What all judges share: guards, a user's CoNLL-U, and the ceiling."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from datasets import Dataset

from lingprof import LingprofError, evaluate, parse, score
from lingprof.parsers.ceiling import ceiling, known_ceiling
from lingprof.parsers.external import PIECE_CHARACTERS, ExternalParser, ParseError
from lingprof.suites.files import default_suite
from lingprof.ud.conllu import read_conllu
from tests.samples import OTTERS, TIDE, write_csv


class Brittle(ExternalParser):
    """Calls every word a noun, and fails on any batch with a word in `poison`."""

    name, language, version = "brittle", "en", "1"

    def __init__(self, *poison):
        super().__init__()
        self.poison, self.seen = set(poison), []

    def analyse(self, texts):
        self.seen += texts
        if any(self.poison & set(text.split()) for text in texts):
            raise ParseError("poisoned")
        word = {"upos": "NOUN", "deprel": "dep"}
        return [
            [word | {"text": w, "head": min(at, 1)} for at, w in enumerate(text.split())]
            for text in texts
        ]


def asking_for_nouns(*sentences):
    return Dataset.from_list([{"property": "NOUN", "target": 2, "sentence": s} for s in sentences])


def test_one_bad_row_fails_alone_is_counted_and_is_tried_again(empty_cache):
    rows = asking_for_nouns("sea otters", "bad apple", "kelp forest", "", "tide pool")
    judged = evaluate(rows, Brittle("bad"))
    assert judged["count"][:] == [2, None, 2, None, 2]
    summary = score(judged)["by_model"][0]
    assert [summary[f"{name}_rate"] for name in ("success", "unparsed", "no_answer")] == [
        0.6,
        0.2,
        0.2,
    ]
    mended = Brittle()
    assert evaluate(rows, mended)["count"][1] == 2
    assert mended.seen == ["bad apple"]
    assert parse(["bad apple", "sea otters"], Brittle("bad"))["id"][:] == ["2"]


def test_a_parser_that_fails_on_everything_ends_the_run(empty_cache):
    with pytest.raises(LingprofError, match="10 sentences in a row: poisoned"):
        evaluate(asking_for_nouns(*(f"bad {n}" for n in range(12))), Brittle("bad"))


def test_long_text_reaches_a_parser_only_in_pieces(empty_cache):
    parser = Brittle()
    judged = evaluate(asking_for_nouns("otter " * 2000, "x" * 4000), parser)
    assert max(map(len, parser.seen)) <= PIECE_CHARACTERS
    assert (judged["over_window"][:], judged[0]["count"]) == ([True, True], 2000)


def test_a_users_conllu_is_the_verdict(cli):
    outputs = [
        "Sure! Here it is:\n\nWhen otters sleep, they hold strands of kelp.",
        "Tides  turn",
        "",
    ]
    write_csv("mine.csv", [{"property": "NOUN", "target": 3, "output": o} for o in outputs * 2])
    listed = cli("extract", "mine.csv").out
    assert listed == "When otters sleep, they hold strands of kelp.\nTides turn\n"
    Path("mine.conllu").write_text(TIDE + OTTERS.replace("sleep, they", "sleep , they"), "utf-8")
    result = cli(
        "evaluate", "mine.csv", "--parser", "mine.conllu", "--json", "-o", "rows.json"
    ).json
    assert [row["count"] for row in json.loads(Path("rows.json").read_text())] == [3, 1, None] * 2
    assert "|judge:conllu@" in result["signature"]
    Path("mine.conllu").write_text(OTTERS, "utf-8")
    refusal = ["no tree for 'Tides turn'", "lingprof extract"]
    cli("evaluate", "mine.csv", "--parser", "mine.conllu", refused=refusal)
    Path("mine.conllu").write_text(OTTERS + TIDE + TIDE.replace("NOUN", "PROPN"), "utf-8")
    cli("evaluate", "mine.csv", "--parser", "mine.conllu", refused="two different trees")


def test_the_ceiling_is_the_mean_over_cells_of_the_share_counted_right():
    Path("gold.conllu").write_text(OTTERS + TIDE, "utf-8")
    otters, too_short = read_conllu("gold.conllu")
    no_pronoun = replace(otters, upos=["X" if tag == "PRON" else tag for tag in otters.upos])
    figures = ceiling(
        [otters] * 4 + [too_short], [otters] * 3 + [no_pronoun, too_short], default_suite()
    )
    cells = {(c["property"], c["target"]): (c["rate"], c["n"]) for c in figures["by_value"]}
    assert (cells["PRON", 1], cells["ADJ", 0], cells["PRON", 0]) == ((0.75, 4), (1, 4), (None, 0))
    known = sum(n > 0 for _, n in cells.values())
    assert figures["rate"] == pytest.approx(1 - 0.25 / known)
    assert figures["ci_low"] < figures["rate"] <= figures["ci_high"]


def test_the_built_in_judges_ceiling_ships_with_it(parser, empty_cache):
    assert 0.8 < known_ceiling(default_suite(), f"builtin@{parser.version}")["rate"] < 1
    assert known_ceiling(default_suite(), "builtin@another") is None
