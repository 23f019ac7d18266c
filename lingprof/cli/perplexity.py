"""Commands for the perplexity study."""

from collections import Counter
from typing import Annotated

import typer

from lingprof.cli import options
from lingprof.errors import LingprofError
from lingprof.perplexity.choices import Convention, Level, Masking, Precision, Unit

app = typer.Typer(no_args_is_help=True, help="Score sentences, and find what drives the scores.")


MaskingOption = Annotated[Masking, typer.Option(help="What a masked model hides at a time.")]
ConventionOption = Annotated[
    Convention, typer.Option(help="How the first token and length are treated.")
]
PrecisionOption = Annotated[
    Precision, typer.Option(help="fast is bf16 or int8, whichever this hardware runs well.")
]
ColumnsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="NAME=THEIRS", help="Read text or context from the column THEIRS."
    ),
]


@app.command()
def score(
    model: options.Model,
    source: Annotated[
        str | None,
        typer.Argument(help="Text, CoNLL-U, a table, a folder or a Hub id. By default the corpus."),
    ] = None,
    level: Annotated[
        Level, typer.Option(help="A row for each sentence, whole text or word.")
    ] = "sentence",
    unit: Annotated[Unit, typer.Option(help="The unit of a word's surprisal.")] = "nats",
    split: options.Splitting = None,
    column: ColumnsOption = None,
    language: options.TextLanguage = None,
    stride: Annotated[
        int | None, typer.Option(min=1, help="Slide the window over long texts by so many tokens.")
    ] = None,
    convention: ConventionOption = "standard",
    masking: MaskingOption = "subword",
    precision: PrecisionOption = "fp32",
    sample: Annotated[
        int | None, typer.Option(min=1, help="Only a random sample this big.")
    ] = None,
    lengths: Annotated[
        str | None, typer.Option(metavar="10,16", help="Only sentences of so many words.")
    ] = None,
    seed: options.Seed = 0,
    surprisal: Annotated[
        bool, typer.Option("--surprisal", help="Add a list of each word's share of the score.")
    ] = False,
    skip_invalid: options.SkipInvalid = False,
    batch_tokens: Annotated[int | None, typer.Option(min=1, help="Tokens in one pass.")] = None,
    revision: options.Revision = None,
    device: options.Device = None,
    num_proc: options.NumProc = None,
    ray: options.Ray = None,
    name: options.Name = None,
    overwrite: options.Overwrite = False,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Score each sentence or word under a causal or masked model. Run it again to resume."""
    from lingprof.cli import display
    from lingprof.cli.perplexity_display import print_sentences, print_words
    from lingprof.io.rows import rows_of
    from lingprof.io.workers import Workers
    from lingprof.perplexity.inputs import Cutting, choose, unscored_rows, with_own_columns
    from lingprof.perplexity.scorer import Scorer
    from lingprof.perplexity.scoring import score_words
    from lingprof.workflows.folders import open_folder, suite_for
    from lingprof.workflows.perplexity import add_scores, corpus_of
    from lingprof.workflows.texts import locate

    if unit != "nats" and level != "word":
        raise LingprofError("--unit is for a word's surprisal. Add --level word.")
    columns, skipped = (
        options.text_column(column, "context"),
        Counter[str]() if skip_invalid else None,
    )
    options.keep_apart(output, source)
    folder, workers = open_folder(dataset, suite_for(language, suite)), Workers(num_proc, ray)
    sources = locate(source, columns.get("text")) if source else [corpus_of(folder)]
    cutting = Cutting(level, split, columns.get("context"), folder.suite.language)
    texts = unscored_rows(sources, cutting, skipped)
    chosen = choose(texts, sample, options.numbers(lengths, "--lengths"), seed)
    scorer = Scorer(
        model,
        convention=convention,
        masking=masking,
        precision=precision,
        revision=revision,
        device=device,
        batch_tokens=batch_tokens,
        stride=stride,
        is_remote=bool(ray),
    )
    display.report_skipped(skipped)
    if level == "word":
        stored, scored = None, score_words(scorer, chosen, unit, workers)
    else:
        stored, scored = add_scores(
            *(folder, scorer, source, texts, chosen),
            level=level,
            surprisal=surprisal,
            workers=workers,
            name=name,
            overwrite=overwrite,
        )
        unshown = [
            "lemmas",
            "upos",
            "xpos",
            "feats",
            "heads",
            "deprels",
            "position",
            "origin",
            "context",
        ]
        scored = scored.remove_columns(unshown + ([] if surprisal else ["tokens", "surprisal"]))
    rows = with_own_columns(sources, scored)
    if output:
        display.save_rows(rows, output)
    if json:
        listed = list(rows_of(rows))
        display.print_json({"split": stored, "sentences": listed} if stored else {"words": listed})
    elif stored:
        print_sentences(stored, scored)
    else:
        print_words(scored)


@app.command()
def pairs(
    model: options.Model,
    source: Annotated[str, typer.Argument(help="A table or a Hub id, with a pair in each row.")],
    good: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The acceptable sentences.")
    ] = None,
    bad: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The unacceptable ones.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="The groups of pairs.")] = None,
    context: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="What precedes both.")
    ] = None,
    convention: ConventionOption = "standard",
    masking: MaskingOption = "subword",
    precision: PrecisionOption = "fp32",
    revision: options.Revision = None,
    device: options.Device = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Measure how often a model prefers the acceptable sentence of a minimal pair."""
    from lingprof.cli.display import print_json, save_rows
    from lingprof.cli.perplexity_display import print_pairs
    from lingprof.perplexity.pairs import score_pairs
    from lingprof.workflows.texts import locate

    options.keep_apart(output, source)
    result = score_pairs(
        model,
        locate(source, None, list(filter(None, [good, bad, by])))[0],
        good=good,
        bad=bad,
        by=by,
        context=context,
        convention=convention,
        masking=masking,
        precision=precision,
        revision=revision,
        device=device,
    )
    if output:
        save_rows(result["pairs"], output)
    if json:
        print_json({name: rows.to_list() for name, rows in result.items()})
    else:
        print_pairs(result["groups"])


@app.command()
def regress(
    parser: options.Parser = "builtin",
    language: options.TextLanguage = None,
    seed: options.Seed = 0,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Predict each scored model's perplexity from linguistic features, as the 2021 paper does."""
    from lingprof.cli.perplexity_display import show_regressions
    from lingprof.workflows.folders import open_folder, suite_for
    from lingprof.workflows.perplexity import store_regressions

    folder = open_folder(dataset, suite_for(language, suite))
    show_regressions(store_regressions(folder, parser, seed), output, json)
