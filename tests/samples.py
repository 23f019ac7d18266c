"""Made-up trees and tables for the tests."""

import csv
from pathlib import Path

from hypothesis import strategies as st

from lingprof.suites.files import default_suite
from lingprof.ud.trees import UPOS_TAGS, Tree

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
GPT2 = "openai-community/gpt2"


def conllu(*words, comments=()):
    """A sentence from strings of form, UPOS, head, relation and optionally features."""
    lines = [f"# {comment}" for comment in comments]
    for number, word in enumerate(words, 1):
        form, upos, head, deprel, *feats = word.split(" ")
        cells = [number, form, form.lower(), upos, "_", *(feats or "_"), head, deprel, "_", "_"]
        lines.append("\t".join(map(str, cells)))
    return "\n".join(lines) + "\n\n"


OTTERS = conllu(
    "When SCONJ 3 mark",
    "otters NOUN 3 nsubj Number=Plur",
    "sleep VERB 6 advcl Mood=Ind|Tense=Pres|VerbForm=Fin",
    ", PUNCT 6 punct",
    "they PRON 6 nsubj Number=Plur",
    "hold VERB 0 root Mood=Ind|Tense=Pres|VerbForm=Fin",
    "strands NOUN 6 obj Number=Plur",
    "of ADP 9 case",
    "kelp NOUN 7 nmod Number=Sing",
    ". PUNCT 6 punct",
    comments=["sent_id = otters", "text = When otters sleep, they hold strands of kelp."],
)
TIDE = conllu("Tides NOUN 2 nsubj", "turn VERB 0 root", comments=["sent_id = tide"])


@st.composite
def trees(draw):
    size = draw(st.integers(1, 14))
    order = draw(st.permutations(range(1, size + 1)))
    heads = [0] * size
    for place, word in enumerate(order[1:], 1):
        heads[word - 1] = order[draw(st.integers(0, place - 1))]

    def column(values):
        return draw(st.lists(values, min_size=size, max_size=size))

    relations = ["nsubj", "obj", "iobj", "cop", "case", "nmod", "advcl", "aux", "conj", "punct"]
    deprels = column(st.sampled_from(relations))
    deprels[heads.index(0)] = "root"
    forms = column(st.text("abé#_'水", min_size=1, max_size=4))
    feats = column(st.sampled_from(["_", "VerbForm=Fin", "Mood=Ind|Number=Sing|VerbForm=Fin"]))
    upos = column(st.sampled_from([*sorted(UPOS_TAGS), "VERB", "VERB", "NOUN"]))
    return Tree(forms, forms, upos, ["T"] * size, feats, heads, deprels, " ".join(forms), "s")


def counted_rows(model="m", samples=2, count=lambda target, sample: target, shots=0):
    """A full run that brings its own counts, so that judging it needs no parser."""
    suite = default_suite()
    return [
        {"model": model, "shots": shots, "property": name, "target": target}
        | {"sentence": f"Sample {sample} of {model}.", "n_tokens": 5 + sample}
        | dict.fromkeys(suite.count_columns, 1)
        | {f"count_{name}": count(target, sample)}
        for name, target in suite.cells
        for sample in range(samples)
    ]


def write_csv(path, rows, **options):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)
    return path


def files_of(folder):
    """A dataset folder's published files and their bytes."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_bytes() for p in paths if ".lingprof" not in p.parts}
