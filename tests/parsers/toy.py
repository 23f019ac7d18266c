"""A made-up treebank, on which the tests train toy pipelines."""

from itertools import product

from tests.samples import conllu

NOUNS, VERBS = ["otters", "gulls", "crabs", "seals"], ["chase", "watch", "find"]


def write_toy_treebank(folder):
    """`toy.conllu` and its raw text, `toy.txt`."""
    sentences, texts = [], []
    for subject, verb, thing in list(product(NOUNS, VERBS, NOUNS))[::3]:
        texts.append(f"The {subject} {verb} {thing} .")
        words = [f"{subject} NOUN 3 nsubj Number=Plur", f"{verb} VERB 0 root Tense=Pres"]
        words = ["The DET 2 det", *words, f"{thing} NOUN 3 obj Number=Plur", ". PUNCT 3 punct"]
        sentences.append(conllu(*words, comments=[f"text = {texts[-1]}"]))
    (folder / "toy.conllu").write_text("".join(sentences), "utf-8")
    (folder / "toy.txt").write_text(
        "\n\n".join(" ".join(texts[at : at + 2]) for at in range(0, len(texts), 2)) + "\n\n",
        "utf-8",
    )
