"""A proper sentence: what keeps a score from being won without grammar."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lingprof.languages.detection import other_language
from lingprof.languages.language import Language, count_words
from lingprof.suites.feasibility import MAX_WORDS, MIN_WORDS
from lingprof.ud.trees import Tree

COPY = "It copies a sentence of the corpus."
SEVERAL = "It is more than one sentence."
_CONTENT = frozenset({"ADJ", "ADV", "NOUN", "PROPN", "VERB", "NUM", "INTJ", "SYM", "X"})
_CLOSED = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"})
_LONG = 24
_SUBJECTS = ("nsubj", "csubj", "expl")


def improprieties(text: str, tree: Tree, language: Language, strict: bool) -> Iterator[str]:
    """Each way in which `text` falls short of one proper sentence, in plain words.

    Where a verdict rests on it, `strict` also heeds the parser's own ear for a word salad.
    """
    if other_language(text, tree.tokens, language):
        yield f"It is not in {language.name}."
        return
    if not MIN_WORDS <= (n := count_words(text)) <= MAX_WORDS:
        words = f"{n} word{'s' * (n != 1)}"
        yield f"It has {words}, and a proper sentence has {MIN_WORDS} to {MAX_WORDS}."
    if len(language.split_sentences(text)) > 1:
        yield SEVERAL
    if lack := lacking_clause(tree, language):
        yield lack
    forms = [token.casefold() for token in tree.tokens]
    twice = (a for a, b in pairwise(form.casefold() for *_, form in tree.surface()) if a == b)
    if doubled := next(
        (w for w in twice if w not in "\"'()" and w not in language.may_double), None
    ):
        yield f'It has "{doubled[:40]}" twice running.'
    triples = zip(tree.lemmas, forms, tree.upos, strict=True)
    content = Counter(
        (form if lemma == "_" else lemma).casefold()
        for lemma, form, tag in triples
        if tag in _CONTENT
    )
    most = 2 + (n > _LONG)  # Edited prose does use a word three times in a long sentence.
    if repeated := next((word for word, times in content.items() if times > most), None):
        yield f'It has "{repeated[:40]}" three times or more.'
    if word_order_odds(tree, language) < 0 or (strict and (tree.prose_odds or 0) < 0):
        yield f"Its words are not in the order of a sentence in {language.name}."


def word_order_odds(tree: Tree, language: Language) -> float:
    """Above 0 for prose and below it for a word salad. It needs a language's weights, and XPOS."""
    if not language.order_weights or "_" in tree.xpos:
        return 0.0
    return sum(language.order_weights.get(clue, 0.0) for clue in clues_to_order(tree))


def clues_to_order(tree: Tree) -> Iterator[str]:
    """Runs of tags and of function words, and each link of the tree with its neighbouring link."""
    yield "bias"
    forms = [token.casefold().replace("’", "'") for token in tree.tokens]
    tags = ["<", *tree.xpos, ">"]
    pairs = zip(forms, tree.upos, tree.xpos, strict=True)
    words = ["<", *(form if upos in _CLOSED else xpos for form, upos, xpos in pairs), ">"]
    for at in range(1, len(tags)):
        yield from (f"{tags[at - 1]} {tags[at]}", f"w {words[at - 1]} {words[at]}")
        if at > 1:
            yield from (" ".join(tags[at - 2 : at + 1]), "w " + " ".join(words[at - 2 : at + 1]))
    dependents: list[list[str]] = [[] for _ in tags]
    for at, (head, relation) in enumerate(zip(tree.heads, tree.deprels, strict=True), 1):
        link = f"{relation}{'<' if at < head else '>'}"
        yield from (
            "word",
            link,
            f"{tags[head]} {link} {tags[at]}",
            f"{tags[head]} {link} {words[at]}",
        )
        yield f"{link} across {min(abs(at - head), 8).bit_length()} from {tree.upos[at - 1]}"
        if (
            head
            and tree.heads[head - 1] > 0
            and (at < tree.heads[head - 1] < head or head < tree.heads[head - 1] < at)
        ):
            yield "crossing"
        dependents[head].append(link)
    for at, links in enumerate(dependents[1:-1], 1):
        yield from (f"{tags[at]} has {a} {b}" for a, b in pairwise(["", *links, ""]))
        kinds = sorted({link for link in links if not link.startswith(("punct", "adv", "amod"))})
        yield f"{tags[at]} {tree.deprels[at - 1]} with {' '.join(kinds)}"


def lacking_clause(tree: Tree, language: Language) -> str | None:
    """Why `tree` is no clause, if it is none."""
    if any(relation.startswith(_SUBJECTS) for relation in tree.deprels):
        return None
    if not language.needs_subject:
        is_finite = any("VerbForm=Fin" in feats or "Mood=" in feats for feats in tree.feats)
        return None if is_finite else "It has no subject, and no finite verb."
    words = zip(tree.feats, tree.heads, tree.xpos, strict=True)
    is_command = any("Mood=Imp" in feats or (head == 0 and x == "VB") for feats, head, x in words)
    return None if is_command else "It has no subject, and is no command."
