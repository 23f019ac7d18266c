"""Profiling-UD's features, under its names, for a sentence or a document.

Both levels are ratios of the same tallies, so a document's profile is never a mean of sentences'.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from lingprof.ud.counts import morphology
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import UPOS_TAGS

MAX_CHAIN = 5
MAX_ARITY = 6
TTR_CHUNKS = (100, 200)
_LEXICAL_TAGS = ("ADJ", "ADV", "NOUN", "PROPN", "VERB")
_INFLECTED = {"VERB": "verbs", "AUX": "aux"}

SHARED_FEATURES = {
    "n_tokens": "words",
    "char_per_tok": "characters per word, punctuation aside",
    "lexical_density": "ADJ, ADV, NOUN, PROPN and VERB over words that are not punctuation",
    "verbal_head_per_sent": "verbs and copular predicates per sentence",
    "verbal_root_perc": "% of roots that are a verb, an auxiliary or a copular predicate",
    "avg_verb_edges": "mean arity of verbs; a verb of arity over 6 adds 0",
    "avg_max_depth": "links on the longest path from the root (a document's mean)",
    "avg_token_per_clause": "words over verbal heads",
    "avg_links_len": "mean distance from a word to its head, punctuation aside",
    "max_links_len": "the longest such distance",
    "n_prepositional_chains": "chains of `nmod` words that have a `case` child",
    "avg_prepositional_chain_len": "their mean length",
    "subj_pre": "% of subjects that precede their head",
    "subj_post": "% of subjects that follow their head",
    "obj_pre": "% of objects that precede their head",
    "obj_post": "% of objects that follow their head",
    "principal_proposition_dist": "% of verbal roots, over those and subordinate clauses",
    "subordinate_proposition_dist": "% of subordinate clauses, over the same",
    "subordinate_pre": "% of subordinate clauses that precede the root",
    "subordinate_post": "% of subordinate clauses that follow the root",
    "avg_subordinate_chain_len": "mean length of chains of subordinate clauses",
}
SENTENCE_FEATURES = SHARED_FEATURES | {
    "ttr_form": "distinct forms that are not punctuation, over all words",
    "ttr_lemma": "the same for lemmas",
}
DOCUMENT_FEATURES = SHARED_FEATURES | {
    "n_sentences": "sentences",
    "tokens_per_sent": "words per sentence",
    "avg_max_links_len": "mean of each sentence's longest link",
    **{
        f"ttr_{kind}_chunks_{size}": f"distinct {kind}s in the first {size} words, over {size}"
        for kind in ("form", "lemma")
        for size in TTR_CHUNKS
    },
}
DISTRIBUTIONS = {
    "upos_dist_*": "% of words with each UPOS",
    "xpos_dist_*": "% of words with each XPOS (sentences only)",
    "dep_dist_*": "% of words with each relation",
    "verb_edges_dist_*": "% of verbs with each arity, 0 to 6",
    "prep_dist_*": "% of prepositional chains of each length, 1 to 5",
    "subordinate_dist_*": "% of subordinate chains of each length, 1 to 5",
    **{
        f"{prefix}_{name}_dist_*": f"% of each {what}, among the {tag}s that carry it"
        for tag, prefix in _INFLECTED.items()
        for name, what in {
            "mood": "mood",
            "tense": "tense",
            "form": "verb form",
            "num_pers": "number and person of finite forms",
        }.items()
    },
}
INTEGER_FEATURES = frozenset({"n_tokens", "n_sentences", "n_prepositional_chains", "max_links_len"})

# Distributions over a closed set have all their columns whatever the text holds.
_CLOSED_COLUMNS = (
    {f"upos_dist_{tag}" for tag in UPOS_TAGS}
    | {f"verb_edges_dist_{arity}" for arity in range(MAX_ARITY + 1)}
    | {f"{kind}_dist_{n}" for kind in ("prep", "subordinate") for n in range(1, MAX_CHAIN + 1)}
)


class Tally:
    """What the features are ratios of, summed over sentences."""

    def __init__(self, sentences: Iterable[Syntax] = ()) -> None:
        self.sums: dict[str, int] = defaultdict(int)
        self.classes: dict[str, Counter[Any]] = defaultdict(Counter)
        self.longest_link = 0
        self.opening: dict[str, list[str]] = {"form": [], "lemma": []}
        """The first words of the `sentences`, for type/token ratios."""
        for syntax in sentences:
            self.add(syntax)
            if len(self.opening["form"]) < max(TTR_CHUNKS):
                self.opening["form"] += [syntax.tree.tokens[w] for w in syntax.non_punctuation]
                self.opening["lemma"] += [syntax.tree.lemmas[w] for w in syntax.non_punctuation]

    def extend(self, later: "Tally") -> None:
        """Take in the tally of the sentences that follow."""
        self.longest_link = max(self.longest_link, later.longest_link)
        for name, total in later.sums.items():
            self.sums[name] += total
        for name, counts in later.classes.items():
            self.classes[name].update(counts)
        for kind, words in later.opening.items():
            self.opening[kind] = (self.opening[kind] + words)[: max(TTR_CHUNKS)]

    def add(self, syntax: Syntax) -> None:
        tree, sums, classes = syntax.tree, self.sums, self.classes
        longest = max(syntax.link_lengths.values(), default=0)
        self.longest_link = max(self.longest_link, longest)
        sums["sentences"] += 1
        sums["words"] += len(tree)
        sums["non_punctuation"] += len(syntax.non_punctuation)
        sums["characters"] += sum(len(tree.tokens[word]) for word in syntax.non_punctuation)
        sums["depth"] += len(syntax.deepest_path) - 1
        sums["links"] += len(syntax.link_lengths)
        sums["link_length"] += sum(syntax.link_lengths.values())
        sums["longest_links"] += longest
        sums["verbal_heads"] += len(syntax.verbal_heads)
        sums["verbal_roots"] += syntax.has_verbal_root()
        sums["subordinates"] += len(syntax.subordinate_clauses)
        sums["subordinate_pre"] += len(syntax.subordinate_clauses_before_root())
        sums["subordinate_post"] += len(syntax.subordinate_clauses_after_root())
        for kind in ("subj", "obj"):
            before, after = syntax.arguments(kind)
            sums[f"{kind}_pre"] += len(before)
            sums[f"{kind}_post"] += len(after)
        classes["upos"].update(tree.upos)
        classes["dep"].update(tree.deprels)
        for length in syntax.chain_lengths(syntax.prepositional_phrases()):
            classes["prep"][length] += 1
        for length in syntax.chain_lengths(syntax.subordinate_clauses):
            classes["subordinate"][length] += 1
        for word, tag in enumerate(tree.upos):
            if tag in _INFLECTED:
                for name, value in _inflection(tree.feats[word]):
                    classes[f"{_INFLECTED[tag]}_{name}"][value] += 1
            # Parity with Profiling-UD: a verb of greater arity still counts in the mean's divisor.
            if tag == "VERB" and (arity := syntax.arity(word)) <= MAX_ARITY:
                classes["verb_edges"][arity] += 1

    def features(self) -> dict[str, float]:
        sums, classes = self.sums, self.classes
        upos, sentences = classes["upos"], sums["sentences"]
        clauses = sums["verbal_roots"] + sums["subordinates"]
        features = {
            "n_tokens": sums["words"],
            "char_per_tok": _ratio(sums["characters"], sums["non_punctuation"]),
            "lexical_density": _ratio(sum(upos[t] for t in _LEXICAL_TAGS), sums["non_punctuation"]),
            "verbal_head_per_sent": _ratio(sums["verbal_heads"], sentences),
            "verbal_root_perc": _ratio(100 * sums["verbal_roots"], sentences),
            "avg_verb_edges": _ratio(_weighted_sum(classes["verb_edges"]), upos["VERB"]),
            "avg_max_depth": _ratio(sums["depth"], sentences),
            "avg_token_per_clause": _ratio(sums["words"], sums["verbal_heads"]),
            "avg_links_len": _ratio(sums["link_length"], sums["links"]),
            "max_links_len": self.longest_link,
            "n_prepositional_chains": classes["prep"].total(),
            "avg_prepositional_chain_len": _mean(classes["prep"]),
            "principal_proposition_dist": _ratio(100 * sums["verbal_roots"], clauses),
            "subordinate_proposition_dist": _ratio(100 * sums["subordinates"], clauses),
            "avg_subordinate_chain_len": _mean(classes["subordinate"]),
        }
        for kind in ("subj", "obj", "subordinate"):
            before, after = sums[f"{kind}_pre"], sums[f"{kind}_post"]
            features[f"{kind}_pre"] = _ratio(100 * before, before + after)
            features[f"{kind}_post"] = _ratio(100 * after, before + after)
        for name, counts in classes.items():
            total, is_chain = counts.total(), name in ("prep", "subordinate")
            for value, count in counts.items():
                if not is_chain or value <= MAX_CHAIN:
                    features[f"{name}_dist_{value}"] = 100 * count / total
        return features


def sentence_features(syntax: Syntax) -> dict[str, float]:
    """A sentence's features. A distribution's class that does not occur is left out: it is 0."""
    tree, tally = syntax.tree, Tally()
    tally.add(syntax)
    tally.classes["xpos"].update(tree.xpos)
    return tally.features() | {
        "ttr_form": len({tree.tokens[word] for word in syntax.non_punctuation}) / len(tree),
        "ttr_lemma": len({tree.lemmas[word] for word in syntax.non_punctuation}) / len(tree),
    }


def document_features(tally: Tally) -> dict[str, float]:
    """The features of the tallied sentences, taken as one document."""
    n_sentences = tally.sums["sentences"]
    return tally.features() | {
        "n_sentences": n_sentences,
        "tokens_per_sent": _ratio(tally.sums["words"], n_sentences),
        "avg_max_links_len": _ratio(tally.sums["longest_links"], n_sentences),
        **{
            f"ttr_{kind}_chunks_{size}": len(set(words[:size])) / size
            for kind, words in tally.opening.items()
            for size in TTR_CHUNKS
        },
    }


def feature_columns(fixed: Mapping[str, str], seen: Iterable[str]) -> list[str]:
    """The `fixed` features, then in name order the distribution columns for the `seen` names."""
    return [*fixed, *sorted((_CLOSED_COLUMNS | set(seen)) - set(fixed))]


def _inflection(feats: str) -> list[tuple[str, str]]:
    values = morphology(feats)
    names = {"mood": "Mood", "tense": "Tense", "form": "VerbForm"}
    found = [(name, values[feature]) for name, feature in names.items() if feature in values]
    if values.get("VerbForm") == "Fin":
        found.append(("num_pers", f"{values.get('Number', '')}+{values.get('Person', '')}"))
    return found


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0


def _weighted_sum(counts: Counter[int]) -> int:
    return sum(value * count for value, count in counts.items())


def _mean(counts: Counter[int]) -> float:
    return _ratio(_weighted_sum(counts), counts.total())
