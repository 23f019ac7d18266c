from collections import Counter
from pathlib import Path

import conllu as reference_reader
import pytest
from hypothesis import given

from lingprof import LingprofError, profile
from lingprof.ud.conllu import format_conllu, read_conllu
from tests.samples import OTTERS, TIDE, conllu, trees


def read(content, skipped=None):
    Path("in.conllu").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_conllu("in.conllu", skipped))


@pytest.mark.parametrize(
    "content",
    [
        (OTTERS + TIDE).rstrip(),
        (OTTERS + TIDE).replace("\n", "\r\n"),
        "\ufeff" + OTTERS + "\ufeff" + TIDE,
        "\n\n" + OTTERS + " \n\t\n" + TIDE + "\n\n# a closing remark\n",
        (OTTERS + TIDE).replace("_\n", "_\t\n"),
    ],
)
def test_a_file_as_editors_save_it_reads_like_the_clean_one(content):
    assert read(content) == read(OTTERS + TIDE)


def test_only_integer_ids_are_words_and_text_keeps_the_surface():
    lines = conllu(
        "Esco VERB 0 root", "da ADP 4 case", "il DET 4 det", "bosco NOUN 1 obl", ". PUNCT 1 punct"
    ).split("\n")
    lines[3] = lines[3][:-1] + "SpaceAfter=No"
    lines.insert(4, "4.1\tva\tandare\tVERB\t_\t_\t_\t_\t1:conj\t_")
    lines.insert(1, "2-3\tdal" + "\t_" * 8)
    (tree,) = read("\n".join(lines))
    assert list(tree.tokens) == ["Esco", "da", "il", "bosco", "."]
    assert tree.text == "Esco dal bosco."


def test_missing_and_repeated_ids_become_unique():
    renamed = TIDE.replace("= tide", "= tide~2")
    ids = [tree.id for tree in read(TIDE + TIDE + renamed + conllu("Go VERB 0 root"))]
    assert ids == ["tide", "tide~2", "tide~2~2", "in-4"]


def test_odd_forms_are_ordinary_words():
    content = conllu("# SYM 0 root", "_ SYM 1 dep", "X NUM 1 nummod").replace("\tX\t", "\t10 000\t")
    assert list(read(content)[0].tokens) == ["#", "_", "10 000"]


@pytest.mark.parametrize(
    ("sentence", "reason", "line"),
    [
        ("1\tGo\tgo\tVERB\n\n", "short row", 5),
        (conllu("Go VERB 0 root").replace("\t", " "), "short row", 5),
        (conllu("Go VERB 0 root", "on ADV 7 advmod"), "head out of range", 6),
        (conllu("Go VERB 0 root", "on ADV -1 advmod"), "head out of range", 6),
        (conllu("Go VERB 0 root", "a X 3 dep", "b X 2 dep"), "cycle", 6),
        (conllu("Go VERB 0 root", "a X 2 dep"), "cycle", 6),
        (conllu("a X 2 dep", "b X 1 dep"), "no root", 5),
        (conllu("a X 0 root", "b X 0 root"), "several roots", 6),
        (conllu("Go VERB _ root"), "missing head", 5),
        (conllu("Go _ 0 root"), "unknown UPOS", 5),
        (conllu("Go VERB 0 ROOT"), "unknown relation", 5),
        (conllu("Go VERB 0 root")[:-1] + conllu("Go VERB 0 root"), "id out of order", 6),
    ],
)
def test_an_invalid_sentence_is_refused_by_line_or_counted(sentence, reason, line):
    with pytest.raises(LingprofError, match=f"in.conllu, line {line}: {reason}.*--skip-invalid"):
        read(TIDE + sentence + OTTERS)
    skipped = Counter()
    assert [tree.id for tree in read(TIDE + sentence + OTTERS, skipped)] == ["tide", "otters"]
    assert skipped == {reason: 1}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_as_the_cause(encoding):
    with pytest.raises(LingprofError, match="line 1: not UTF-8"):
        read(conllu("Café NOUN 0 root").encode(encoding))


def test_a_chain_2000_words_deep_is_profiled():
    read(conllu("run VERB 0 root", *(f"run VERB {head} xcomp" for head in range(1, 2000))))
    (row,) = profile("in.conllu")
    assert (row["count_max_depth"], row["avg_subordinate_chain_len"]) == (1999, 1999)


def test_the_command_counts_what_it_skips(cli):
    Path("in.conllu").write_text(TIDE + conllu("Go VERB _ root") * 2, encoding="utf-8")
    assert cli("profile", "in.conllu", refused="line 5: missing head").out == ""
    result = cli("profile", "in.conllu", "--skip-invalid", "--json")
    assert [row["id"] for row in result.json] == ["tide"]
    assert "missing head: 2" in result.err


@given(trees())
def test_a_written_tree_reads_back_the_same_here_and_in_the_conllu_package(tree):
    (found,) = read(format_conllu(tree))
    assert (found.columns(), found.text) == (tree.columns(), tree.text)
    (theirs,) = reference_reader.parse(format_conllu(tree))
    assert [word["head"] for word in theirs] == tree.heads
