import pytest
from datasets import Dataset

from lingprof import LingprofError, evaluate, score
from lingprof.suites.files import default_suite


def judged(parser, outputs, column="output", name="VERB", target=2, **columns):
    cell = {"property": [name] * len(outputs), "target": [target] * len(outputs)}
    return evaluate(Dataset.from_dict(cell | {column: outputs} | columns), parser)


class Spy:
    """The real parser under another version, noting what it is asked to parse."""

    name, language = "spy", "en"

    def __init__(self, parser, version):
        self.parser, self.version, self.fits, self.asked = parser, version, parser.fits, []

    def parse(self, sentences):
        self.asked += sentences
        return self.parser.parse(sentences)


def test_the_sentence_is_judged_and_the_raw_output_kept(parser):
    output = 'Sure! Here is a sentence with 2 verbs:\n\n"She ran and jumped."\n\nIt uses "ran".'
    (row,) = judged(parser, [output])
    assert (row["output"], row["sentence"]) == (output, "She ran and jumped.")
    assert (row["count"], row["success"], row["n_tokens"], row["more_sentences"]) == (
        2,
        True,
        5,
        True,
    )


def test_a_given_sentence_is_judged_as_it_is(parser):
    (row,) = judged(parser, ['"She ran." He sat.'], "sentence")
    assert (row["count_VERB"], row["count_PUNCT"]) == (2, 4)


@pytest.mark.parametrize("column", ["output", "sentence"])
def test_no_answer_stays_in_the_denominator_and_fails_a_target_of_0(parser, column):
    rows = judged(parser, ["", " ", None, "None.", "😀", "A red door."], column, target=0)
    assert rows["success"][:] == [False] * 5 + [True]
    assert rows["count"][:] == [None] * 5 + [0]
    (result,) = score(rows)["by_model"]
    assert (result["success_rate"], result["no_answer_rate"]) == (1 / 6, 5 / 6)


@pytest.mark.parametrize("column", ["output", "sentence"])
def test_typography_and_emoji_change_no_count(parser, column):
    spellings = [
        "She said \"it's a naïve café\" and didn't stay.",
        "She said “it’s a naïve café” and didn’t stay.",
        "She said \"it's a nai\u0308ve cafe\u0301\" and didn't stay.",
        "She 👩🏽‍🚀 said \"it's a naïve café\" and didn't stay 🎉.",
        "She\u00a0said \"it's a naï\u00adve café\"  and didn't stay. ❤️",
    ]
    counts = judged(parser, spellings, column).select_columns(
        [*default_suite().count_columns, "n_tokens"]
    )
    assert counts.to_list() == [counts[0]] * 5
    assert counts[0]["n_tokens"] == 14


def test_a_cut_off_output_is_judged_and_flagged(parser):
    outputs = ["She ran and jumped over the", "She ran and jumped. Then she", "<think>Hmm"]
    rows = judged(parser, outputs, finish_reason=["length"] * 3)
    assert rows["cut_off"][:] == [True, False, True]
    assert rows["count"][:] == [2, 2, None]


def test_only_new_sentences_are_parsed_and_a_changed_parser_starts_afresh(parser, empty_cache):
    spy, changed = Spy(parser, "1"), Spy(parser, "2")
    first = judged(spy, ["Dogs bark.", "Dogs bark.", "Cats nap."])
    second = judged(spy, ["Dogs bark.", "Owls hunt."])
    assert spy.asked == ["Dogs bark.", "Cats nap.", "Owls hunt."]
    assert second[0] == first[0]
    assert judged(changed, ["Dogs bark."])[0]["signature"] != first[0]["signature"]
    assert changed.asked == ["Dogs bark."]


def test_stored_counts_must_be_there():
    with pytest.raises(LingprofError, match="count_VERB"):
        judged("stored", ["She ran."])
