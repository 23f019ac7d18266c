import json
import textwrap
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof.io.tables.numbers import numbers_in
from lingprof.languages.registry import language_of
from lingprof.parsers.registry import load_parser
from lingprof.texts.running import sentences_of_text
from tests.samples import write_csv

ESSAYS = [
    {"author": "Ann", "essay": "Otters swim. They hold kelp.", "grade": "007"},
    {"author": "Bo", "essay": "", "grade": "NA"},
    {"author": "=Cy", "essay": "Dr. Lee left\nearly.", "grade": "3,5"},
]


@pytest.fixture(scope="module")
def fast():
    return load_parser("fast")


def test_running_text_has_paragraphs_headings_and_wrapped_lines():
    text = (
        "# The otter\n\nOtters live along the coast, where Dr. Lee\nstudies them. They sleep in "
        "the water and some-\ntimes hold hands.\n\n- They eat urchins\n- They use stones\n"
    )
    assert sentences_of_text(text, language_of("en")) == [
        "The otter",
        "Otters live along the coast, where Dr. Lee studies them.",
        "They sleep in the water and sometimes hold hands.",
        "They eat urchins",
        "They use stones",
    ]


@given(st.integers(20, 90))
def test_the_width_of_the_wrap_changes_no_sentence(width):
    sentences = [
        "The tide turned early on Monday, as Mr. Diaz had said it would.",
        "Nobody in Port Alma was ready.",
    ] * 3
    assert (
        sentences_of_text(textwrap.fill(" ".join(sentences), width), language_of("en")) == sentences
    )


def test_a_table_keeps_its_columns_and_gives_a_row_for_each_sentence_or_text(cli):
    options = ["--column", "text=essay", "--parser", "fast", "--json"]
    result = cli("profile", write_csv("a.csv", ESSAYS, delimiter=";"), *options)
    assert list(result.json[0])[:3] == list(ESSAYS[0])
    assert [(r["author"], r["grade"], r["text"]) for r in result.json] == [
        ("Ann", "007", "Otters swim."),
        ("Ann", "007", "They hold kelp."),
        ("=Cy", "3,5", "Dr. Lee left early."),
    ]
    assert "left out 1 with an empty text, row 2" in result.err
    whole = cli("profile", "a.csv", "--level", "document", *options).json
    assert [(row["author"], row["n_sentences"]) for row in whole] == [("Ann", 2), ("=Cy", 1)]
    cli("profile", "a.csv", refused=["'author', 'essay', 'grade'", "--column text=THEIRS"])


def test_a_column_of_the_users_is_never_overwritten(fast, caplog):
    frame = pd.DataFrame(
        {"text": ["Otters swim."], "n_tokens": [99], "day": [pd.Timestamp(2026, 1, 2)]}
    )
    (row,) = lingprof.profile(frame, parser=fast)
    assert (row["user_n_tokens"], row["n_tokens"], row["day"].day) == (99, 3, 2)
    assert "n_tokens as user_n_tokens" in caplog.text


def test_a_folder_is_a_table_of_its_files_and_a_paragraph_on_a_line_gets_a_warning(cli):
    for name in ("cats/a.txt", "dogs/b.txt"):
        Path("texts", name).parent.mkdir(parents=True)
        Path("texts", name).write_text(
            "They sleep all day long. They wake up for their dinner.\n", "utf-8"
        )
    rows = cli("profile", "texts", "--parser", "fast", "--json").json
    assert [row["folder"] for row in rows] == ["cats", "cats", "dogs", "dogs"]
    unsplit = cli("profile", "texts/cats/a.txt", "--parser", "fast", "--json")
    assert (len(unsplit.json), "Pass --split" in unsplit.err) == (1, True)
    assert (
        len(
            json.loads(
                cli("profile", "texts/cats/a.txt", "--split", "--parser", "fast", "--json").out
            )
        )
        == 2
    )


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "", "NA", " 2 "], [1.5, None, None, 2]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1,234.5", "−1,000"], [1234.5, -1000]),
        (["1,234", "7"], "may be 1.234 or 1234"),
        (["12 ms"], "row 1: x '12 ms' is no number"),
    ],
)
def test_numbers_are_read_as_people_type_them(cells, expected):
    if isinstance(expected, str):
        with pytest.raises(lingprof.LingprofError, match=expected):
            numbers_in(pa.chunked_array([cells]), "x", "a.csv")
    else:
        assert [
            None if n != n else n for n in numbers_in(pa.chunked_array([cells]), "x", "a.csv")
        ] == expected
