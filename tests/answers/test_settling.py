"""Stopping early must never change which sentence is judged."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lingprof.answers.extraction import extract_sentence
from lingprof.answers.settling import is_settled
from lingprof.suites.files import default_suite
from tests.samples import ROOT

ECHOES = default_suite().echoes("VERB", 2, 5)
PARTS = [
    *'""\'()*:._|{}\n\n😀',
    *[
        "**",
        ": ",
        ". ",
        ". ",
        "! ",
        "? ",
        "...",
        "\n\n",
        " ",
        ", ",
        "1. ",
        "2. ",
        "- ",
        "a) ",
        "A. ",
    ],
    *["# ", "The dog ran home", "She sat down", "he said", "Tom said", "The", "Theo", "Dr", "U.S"],
    *["Here's a sentence", "Here is one", "Sure", "Sentence", "It has 2 verbs in the sentence"],
    *["I cannot generate a sentence", "Label", "<think>", "<think>x</think>", "<b>", "<|im_end|>"],
    *["assistant", "```", "user\n", "[INST]", "(verb)", *ECHOES, *["The dog ran home. "] * 15],
]


def settled_prefixes(output, echoes=ECHOES):
    return [output[:end] for end in range(len(output)) if is_settled(output[:end], *echoes)]


def test_real_full_length_outputs_keep_their_sentence_wherever_they_may_stop():
    stopped = 0
    for name in ("docs/examples/smollm2-135m.jsonl", "tests/answers/labelled.jsonl"):
        for row in map(json.loads, (ROOT / name).read_text("utf-8").splitlines()):
            echoes = default_suite().echoes(row["property"], row["target"], 0)
            whole, prefixes = (
                extract_sentence(row["output"], *echoes),
                settled_prefixes(row["output"], echoes),
            )
            assert all(extract_sentence(prefix, *echoes) == whole for prefix in prefixes)
            stopped += bool(prefixes)
    assert stopped > 60


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PARTS), min_size=3, max_size=12).map("".join))
def test_no_continuation_changes_a_settled_sentence(output):
    found = {extract_sentence(prefix, *ECHOES).sentence for prefix in settled_prefixes(output)}
    assert found <= {extract_sentence(output, *ECHOES).sentence}


@pytest.mark.parametrize(
    ("needed", "spared"),
    [
        ("She ran and jumped. Then she ", "rested."),
        ('Sure! Here is a sentence:\n\n"She ran and jumped."\n\nThe verbs ', "are two."),
        ("1. She ran and jumped.\n2. He sat ", "down."),
        ("<think>A dog ran. It has one verb.</think>She ran and jumped. It has ", "two."),
        ("Hm, let me see. Here's a sentence: She ran and jumped. Is that ", "right?"),
    ],
)
def test_an_output_settles_two_words_after_its_sentence(needed, spared):
    assert settled_prefixes(needed + spared)[0] == needed + spared[0]


@pytest.mark.parametrize(
    "output",
    [
        "Dr. Smith paid $3.50 in the U.S. today and left.",
        '"Go home. Go to bed now," she said.',
        "<think>A dog ran. It has one verb. So try again",
        '{"note": "Two verbs. That is what you want", "sentence": "She ran and jumped."}',
        f"{ECHOES[1]}\n\nDogs bark and run.\nCats purr and nap all day.",
        "This sentence needs two verbs. They may be any two verbs.",
    ],
)
def test_an_output_whose_answer_may_be_to_come_never_settles(output):
    assert not settled_prefixes(output)
