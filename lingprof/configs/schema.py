"""Every config's columns: their order, types and meaning. Cards and docs are made from these."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from datasets import Features, List, Value

from lingprof.errors import LingprofError
from lingprof.suites.constraint import Constraint
from lingprof.suites.suite import Suite
from lingprof.ud.profile import INTEGER_FEATURES

Columns = dict[str, tuple[Any, str]]

STRING, INT, FLOAT, BOOL = Value("string"), Value("int32"), Value("float64"), Value("bool")

CONFIGS = {
    "sentences": "a treebank sentence within the suite's length limits, with its profile",
    "sentences_all": "a treebank sentence of any length, with its profile",
    "prompts": "a request for a sentence that meets a constraint",
    "generations": "a model's raw output",
    "evaluations": "an output with its extracted sentence, tree, counts and verdict",
    "scores": "a result for a model, overall or by group, property or value",
    "perplexity": "a sentence's log-probability under a model",
    "regressions": "a fit of perplexity on linguistic features",
}

TREE: Columns = {
    "tokens": (List(STRING), "the words"),
    "lemmas": (List(STRING), "each word's lemma"),
    "upos": (List(STRING), "each word's universal part of speech"),
    "xpos": (List(STRING), "each word's language-specific tag"),
    "feats": (List(STRING), "each word's morphological features"),
    "heads": (List(INT), "each word's head, counted from 1; the root's is 0"),
    "deprels": (List(STRING), "each word's relation to its head"),
}

SENTENCES: Columns = {
    "id": (STRING, "the treebank's `sent_id`"),
    "treebank": (STRING, "the treebank that it comes from"),
    "text": (STRING, "the sentence as written"),
    **TREE,
}

_CELL: Columns = {
    "constraint": (STRING, "what was asked, as in `VERB = 3 and ADJ <= 1`"),
    "property": (STRING, "the property to control, where the constraint is one exact count"),
    "target": (INT, "that count"),
    "shots": (INT, "how many exemplars the prompt is meant to show"),
}

_LEVEL: Columns = {"level": (INT, "how many bounds the constraint has")}
_SUITE: Columns = {"suite": (STRING, "the suite that the prompt belongs to")}
_ORIGIN: Columns = {
    "origin": (STRING, "`lingprof`, a `user`'s file, the 2024 `paper`, or a `baseline`")
}

PROMPTS: Columns = {
    "id": (STRING, "the constraint's id and the shots"),
    **_CELL,
    **_LEVEL,
    "word": (STRING, "the word to use, if any"),
    "witness": (STRING, "the `id` of a treebank sentence that meets the constraint, if known"),
    "instruction": (STRING, "the request alone"),
    "prompt": (STRING, "the whole text to send: exemplars, if any, and the request"),
    "exemplars": (List(STRING), "treebank sentences whose count equals the target"),
    "exemplar_ids": (List(STRING), "their `id` in `sentences`"),
    "messages": (List({"role": STRING, "content": STRING}), "`prompt` as a chat"),
    **_SUITE,
}

TRAINING: Columns = {
    "id": (STRING, "the constraint's id"),
    "prompt": PROMPTS["messages"],
    **{name: PROMPTS[name] for name in ("constraint", "level", "word", "witness")},
}

_OUTPUT_HEAD: Columns = {
    "id": (STRING, "run, prompt and sample; the same in `generations` and `evaluations`"),
    "model": (STRING, "the model, or the name given to the run"),
    **_CELL,
}
_OUTPUT_TAIL: Columns = {
    "output": (STRING, "the model's raw output; lingprof's own runs hold reasoning apart"),
    "reasoning": (STRING, "what the model thought before it answered, where that is shown"),
    "finish_reason": (
        STRING,
        "`stop`, `length` (the token limit), `early_stop` or `content_filter`",
    ),
    "prompt_tokens": (INT, "the prompt's length in the model's tokens, where known"),
    "output_tokens": (INT, "the tokens that the model wrote, reasoning included"),
    "reasoning_tokens": (INT, "those of them that were reasoning"),
    "prompt_id": (STRING, "`id` in `prompts`"),
    "sample": (INT, "its number within the cell, from 0"),
    "settings": (STRING, "JSON: the model's revision and every generation setting"),
    "stored_counts": (STRING, "JSON: counts that came with the output, if any"),
    "extra": (STRING, "JSON: the other columns of a user's file, if any"),
    **_SUITE,
    **_ORIGIN,
}
GENERATIONS = _OUTPUT_HEAD | _OUTPUT_TAIL

EVALUATIONS: Columns = {
    **_OUTPUT_HEAD,
    **_LEVEL,
    "sentence": (STRING, "the sentence that was judged; null where none was found"),
    "count": (INT, "its count of `property`; null without that, a sentence or a parse"),
    "success": (BOOL, "whether it meets the constraint"),
    "met": (List(BOOL), "whether it meets each clause; under a gate, an improper one meets none"),
    "reasons": (List(STRING), "why it fails, in plain sentences"),
    "confidence": (FLOAT, "the probability that the verdict stands; under 0.9 it is unsure"),
    "doubts": (List(STRING), "where it is unsure, the words that the parser may have misread"),
    "is_proper": (BOOL, "whether it is a proper sentence; null under the judge `stored`"),
    "is_copy": (BOOL, "whether it is a corpus sentence, case and punctuation aside"),
    "no_answer": (BOOL, "whether the output holds no sentence"),
    "fluency": (FLOAT, "its perplexity percentile among treebank sentences; lower is more fluent"),
    **_OUTPUT_TAIL,
    "rung": (STRING, "how the sentence was found: `tags`, `marker`, `structure` or `first`"),
    "doubtful": (BOOL, "whether a reader might have taken another sentence for the answer"),
    "more_sentences": (BOOL, "whether more text followed the judged sentence"),
    "cut_off": (BOOL, "whether the token limit cut the judged sentence short"),
    "over_window": (BOOL, "whether it was too long to parse in one piece"),
    "judge": (STRING, "the parser, or `stored`"),
    "signature": (STRING, "suite, judge, extraction rules and version"),
    "fluency_model": (STRING, "the model and reference sentences behind `fluency`"),
    **TREE,
    "n_tokens": (INT, "its length in the tree's words, which include punctuation"),
    "n_words": (INT, "its length in words, as a word processor counts them"),
}


_INTERVAL: Columns = {
    "ci_low": (FLOAT, "its 95% interval, lower end"),
    "ci_high": (FLOAT, "its 95% interval, upper end"),
}


def _with_interval(name: str, meaning: str) -> Columns:
    return {
        name: (FLOAT, meaning),
        f"{name}_ci_low": (FLOAT, "its 95% interval, lower end"),
        f"{name}_ci_high": (FLOAT, "its 95% interval, upper end"),
    }


SCORES: Columns = {
    "model": (STRING, "the model, or the name given to the run"),
    "shots": (INT, "exemplars in the prompt"),
    "group": (STRING, "the group of properties, in `by_group`"),
    "property": (STRING, "the property, in `by_property` and `by_value`"),
    "target": (INT, "the value, in `by_value`"),
    "constraint": (STRING, "the constraint, in `by_value`"),
    "level": (INT, "the number of bounds, in `by_level`"),
    "n": (INT, "outputs"),
    "repeats": (INT, "outputs that only repeat another, which intervals and p-values leave out"),
    "success_rate": (FLOAT, "share of outputs that succeed; by property or group, of bounds met"),
    **_INTERVAL,
    "unsure_rate": (FLOAT, "share of verdicts whose `confidence` is under 0.9"),
    "least_success_rate": (FLOAT, "the success rate if every unsure verdict were a failure"),
    "most_success_rate": (FLOAT, "the success rate if every unsure verdict were a success"),
    "floor": (FLOAT, "what one fixed sentence for each property would score"),
    "partial": (BOOL, "whether the run lacks cells, has others, or has cells of unequal size"),
    "spearman": (FLOAT, "target against count; a mean takes non-significant ones as 0"),
    "p_value": (FLOAT, "of a property's Spearman"),
    **_with_interval("spearman_raw", "the same, keeping non-significant correlations"),
    "cosine_distance": (FLOAT, "between the control matrix's rows and the treebank's"),
    **_with_interval("copy_rate", "share of outputs that copy a corpus sentence"),
    **_with_interval("novel_success_rate", "success rate with copies counted as failures"),
    **_with_interval("proper_success_rate", "success rate with improper sentences as failures"),
    "proper_rate": (FLOAT, "share of outputs that hold a proper sentence"),
    "bounds_met_rate": (FLOAT, "an output's share of its bounds met, on average"),
    **_with_interval("no_answer_rate", "share of outputs that hold no sentence"),
    "distinct_rate": (FLOAT, "distinct sentences within each cell, over outputs"),
    "cut_off_rate": (FLOAT, "share of outputs whose sentence the token limit cut short"),
    "doubtful_rate": (FLOAT, "share of outputs in which the choice of sentence is doubtful"),
    "tagged_rate": (FLOAT, "share of outputs whose sentence stood between tags"),
    "filtered_rate": (FLOAT, "share of outputs that a content filter stopped; they fail"),
    "mean_output_tokens": (FLOAT, "mean of `output_tokens`"),
    "mean_reasoning_tokens": (FLOAT, "mean of `reasoning_tokens`"),
    "unparsed_rate": (FLOAT, "share of outputs whose sentence the judge failed on; they fail"),
    "mean_signed_miss": (FLOAT, "mean of count minus target"),
    "mean_absolute_miss": (FLOAT, "mean distance between count and target"),
    **_with_interval("fluent_rate", "share of outputs with `fluency` of at most 90"),
    **_with_interval("fluent_success_rate", "success rate among those"),
    "peaks_at_property": (INT, "control-matrix rows that peak at the controlled property"),
    "peaks_at_length": (INT, "control-matrix rows that peak at `n_tokens`"),
    "control": (List(FLOAT), "a property's control-matrix row: the counts, then `n_tokens`"),
    "control_p_values": (List(FLOAT), "that row's p-values"),
    "treebank_row": (List(FLOAT), "the treebank matrix's row; null where not significant"),
    **_ORIGIN,
    "from_paper": (BOOL, "whether the outputs are the 2024 paper's, prompted in another way"),
    "evaluation": (STRING, "the split of `evaluations` that was scored"),
    "judge": (STRING, "the parser, or `stored`"),
    "is_rough": (BOOL, "whether the judge gets under 90% of this language's counts right"),
    "signature": (STRING, "suite, judge, extraction rules and version"),
    "fluency_model": (STRING, "the model and reference sentences behind the fluency rates"),
    "settings": (STRING, "JSON: the generation settings, where known"),
}
SCORE_LEVELS = ("by_model", "by_group", "by_property", "by_value", "by_level")

PERPLEXITY: Columns = {
    "id": (STRING, "`id` in `sentences_all`, or the place in the scored file"),
    "text": (STRING, "the sentence"),
    "log_perplexity": (FLOAT, "-`log_prob` over words (over subwords: masked, paper convention)"),
    "log_prob": (FLOAT, "log-probability or pseudo-log-likelihood, in nats"),
    "n_words": (INT, "its length in words"),
    "n_subwords": (INT, "its length in the model's subwords"),
    "reason": (STRING, "why it has no score, if so"),
    "is_random": (BOOL, "whether it belongs to the whole source or to a random sample of it"),
    "surprisal": (List(FLOAT), "each word's share of -`log_prob`, if asked for"),
    "model": (STRING, "the scoring model"),
    "settings": (STRING, "JSON: revision, convention, masking, precision and start token"),
    "position": (INT, "its place in the source, from 0"),
    "context": (STRING, "what the model read first, and was not scored on"),
    "row": (INT, "its row in a table of texts, from 1"),
    **_ORIGIN,
    **TREE,
}

REGRESSIONS: Columns = {
    "model": (STRING, "the scoring model"),
    "analysis": (STRING, "`agreement`, `length`, `all`, `group`, `feature` or `shuffled`"),
    "features": (STRING, "the feature or group; for `agreement`, the other `perplexity` split"),
    "length": (INT, "the sentence length in words; null for all lengths"),
    "n": (INT, "sentences"),
    "spearman": (FLOAT, "out-of-fold predictions against log-perplexity, or `target`"),
    **_INTERVAL,
    "direction": (INT, "for one feature: 1 if more of it means more perplexity, else -1"),
    "rank": (INT, "for one feature: its place among all features, from 1"),
    **_with_interval("gain", "Spearman with length added, less that of length alone"),
    "declined": (STRING, "why there is no figure, if so"),
    "scored": (STRING, "the split of `perplexity` that was analysed"),
    "target": (STRING, "the column that was predicted, where that is not log-perplexity"),
    "settings": (STRING, "JSON: that split's scoring choices"),
}

UNSURE: Columns = {
    "sentence": (STRING, "the sentence, as it was counted"),
    "property": (STRING, "a property that was asked for"),
    "judges_count": (INT, "the judge's count of it"),
    "count": (INT, "the right count, for you or a second judge to fill in"),
    "counted": (STRING, "the words that the judge counted"),
    "doubts": (STRING, "the words that it may have misread"),
    "definition": (STRING, "what the property counts"),
    "confidence": EVALUATIONS["confidence"],
    "constraint": _CELL["constraint"],
    "id": (STRING, "an output in `evaluations` that has this sentence"),
}

WORDS: Columns = {
    "id": (STRING, "the text's id"),
    "position": (INT, "the word's place in its text, from 1"),
    "word": (STRING, "what stands between two spaces, with its punctuation"),
    "surprisal": (FLOAT, "minus the logarithm of the word's probability, given what precedes it"),
    "subword_surprisal": (FLOAT, "the plain sum over its subwords, with the space before it"),
    "unit": (STRING, "`nats` or `bits`"),
    "n_subwords": (INT, "how many subwords it has"),
    **{name: PERPLEXITY[name] for name in ("reason", "model", "settings")},
}

PAIRS: Columns = {
    "log_prob_good": (FLOAT, "the acceptable sentence's log-probability, in nats"),
    "log_prob_bad": (FLOAT, "the other's"),
    "correct": (BOOL, "whether the first is higher; null where either has no score"),
}
PAIR_GROUPS: Columns = {
    "group": (STRING, "a value of the grouping column; null for all pairs together"),
    "n": (INT, "pairs with two scores"),
    "accuracy": (FLOAT, "the share of them that are correct"),
    **_INTERVAL,
    "ties": (INT, "pairs with equal scores, which count as wrong"),
    "left_out": (INT, "pairs that lack a score"),
}

CONTRASTS: Columns = {
    "feature": (STRING, "the feature; a column `mean_GROUP` follows for each group"),
    "effect_size": (FLOAT, "Hedges' g: the mean of `first` less that of `second`, in deviations"),
    **_INTERVAL,
    "first": (STRING, "the first of two groups, or of more, that with the highest mean"),
    "second": (STRING, "the second of two groups, or of more, that with the lowest mean"),
    "p_value": (FLOAT, "for all the groups having one mean"),
    "p_holm": (FLOAT, "the same, corrected for the number of features by Holm's method"),
    "significant": (BOOL, "whether `p_holm` is at most 0.05"),
}
GROUPS: Columns = {
    "group": (STRING, "a value of the grouping column"),
    "n": (INT, "its units"),
    "sentences": (INT, "its sentences, or its rows in a profile"),
}
SEPARATION: Columns = {
    "by": (STRING, "the grouping column"),
    "unit": (STRING, "what counts once: a `sentence` or a `document`"),
    "control_length": (BOOL, "whether sentence length was controlled for"),
    "accuracy": (FLOAT, "the mean share of each group that a classifier places right, out of fold"),
    **_INTERVAL,
    "chance": (FLOAT, "what guessing would score"),
    "length_accuracy": (FLOAT, "what sentence length alone scores"),
    "constant": (List(STRING), "the features that do not vary, and were not tested"),
    "left_out": (INT, "rows without a text, and sentences without a group"),
}

COLUMNS = {
    "sentences": SENTENCES,
    "sentences_all": SENTENCES,
    "prompts": PROMPTS,
    "generations": GENERATIONS,
    "evaluations": EVALUATIONS,
    "scores": SCORES,
    "perplexity": PERPLEXITY,
    "regressions": REGRESSIONS,
}


def features_of(columns: Mapping[str, tuple[Any, str]]) -> Features:
    return Features({name: feature for name, (feature, _) in columns.items()})


def count_features(suite: Suite) -> Features:
    return Features(dict.fromkeys(suite.count_columns, INT))


def profile_features(names: Iterable[str]) -> Features:
    return Features({name: INT if name in INTEGER_FEATURES else FLOAT for name in names})


def evaluation_features(suite: Suite) -> Features:
    return Features(features_of(EVALUATIONS) | count_features(suite))


def prompt_id(constraint: Constraint, shots: int) -> str:
    return f"{constraint.id}-{shots}shot"


def output_id(run: str, prompt: str, sample: int) -> str:
    return f"{run}/{prompt}/{sample}"


def request_id(suite: Suite, prompt: str, sample: int) -> str:
    """A batch API's `custom_id`. Its results name no prompt, so this must say it all."""
    return f"{suite.id.partition('@')[2]}_{prompt}_{sample}"


def read_request_id(text: str, suite: Suite) -> tuple[str, int]:
    """The prompt's id and the sample's number."""
    if not (found := re.fullmatch(r"(?:([0-9a-f]{8})_)?(.+-\d+shot)(?:[-_]+(\d{1,9}))?", text)):
        raise LingprofError(
            f"the custom_id {text[:64]!r} names no prompt. Write the requests with "
            "`lingprof build requests`."
        )
    if found[1] and not suite.id.endswith(found[1]):
        raise LingprofError(f"it answers another suite than {suite.id}. Pass the same --suite.")
    return found[2], int(found[3] or 0)


def interval_columns(name: str, estimate: Iterable[float | None]) -> dict[str, float | None]:
    """A value and the two ends of its interval, under their column names."""
    return dict(zip(_with_interval(name, ""), estimate, strict=True))
