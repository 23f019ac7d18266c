import pytest
from hypothesis import given
from hypothesis import strategies as st

from lingprof.languages.en.sentences import split_sentences
from lingprof.languages.en.words import tokenize
from lingprof.parsers.neural.lemmas import apply_rule, lemma_rule
from lingprof.ud.trees import spaces_before, word_of_character

texts = st.text() | st.text("aB .,'’\"-?!:/@3é\u0301😀\u200d\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dr. Smith paid $3.50 in the U.S. today.", "Dr. Smith paid $ 3.50 in the U.S. today ."),
        ("We can't go; it's Ana's, and I cannot.", "We ca n't go ; it 's Ana 's , and I can not ."),
        ("“We don’t,” O’Brien said.", "“ We do n’t , ” O’Brien said ."),
        ("A well-known, non-stop e-mail", "A well - known , non-stop e-mail"),
        ("The cafe\u0301 is nai\u0308ve", "The cafe\u0301 is nai\u0308ve"),
        ("Family👨‍👩‍👧time 👍🏽!", "Family 👨‍👩‍👧 time 👍🏽 !"),
        ("See https://example.org/a?b=1, or 1,200.", "See https://example.org/a?b=1 , or 1,200 ."),
        ("Wait... the dogs' bowls—all 10kg?!", "Wait ... the dogs ' bowls — all 10 kg ?!"),
        ("She moved to the U.S.", "She moved to the U.S ."),
    ],
)
def test_words_follow_the_treebanks_conventions(text, words):
    assert tokenize(text) == words.split(" ")


@given(texts)
def test_words_spell_the_text_and_spacing_restores_it(text):
    tokens = tokenize(text)
    spaced = (
        " " * space + word for word, space in zip(tokens, spaces_before(text, tokens), strict=True)
    )
    assert "".join(spaced) == " ".join(text.split())


def test_words_that_do_not_spell_the_text_are_aligned_to_it():
    assert word_of_character("del re", ["di", "il", "re"]) == [0, 0, 1, None, 2, 2]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith paid $3.50 in the U.S. today."],
        ["J. K. Rowling met Mr. Li at 5 p.m. Monday, see No. 4."],
        ["They flew to the U.S.", "The flight was long."],
        ["We live on Elm St.", "It is quiet."],
        ["Did it?", "Yes!", "It rained.", "then it stopped."],
        ['"Stop!" Mara shouted.', "He stopped."],
        ['She said, "Go. Now." ', "So did I.", "Bob stayed."],
        ["He waited... and waited (for hours. Really) at the gate."],
        ["It is sunny! 😀", "Let us go."],
    ],
)
def test_sentences_are_split_where_a_reader_would(sentences):
    assert split_sentences(" ".join(sentences)) == [sentence.strip() for sentence in sentences]


@given(texts)
def test_splitting_loses_no_character(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@given(st.text("abAB", min_size=1), st.text("abAB", min_size=1))
def test_a_lemma_rule_gives_its_lemma(form, lemma):
    assert apply_rule(form, lemma_rule(form, lemma)) == lemma
