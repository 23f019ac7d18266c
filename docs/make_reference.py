"""Print docs/reference.md, from the definitions in the code."""

import inspect

import lingprof
from lingprof.features import profile
from lingprof.folder import schema
from lingprof.suites.suite import default_suite


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def named(meanings):
    return [[f"`{name}`", meaning] for name, meaning in meanings.items()]


def type_of(feature):
    if isinstance(feature, dict):
        return "{" + ", ".join(feature) + "}"
    return f"list of {type_of(feature.feature)}" if hasattr(feature, "feature") else feature.dtype


def sections():
    yield "# Reference"
    yield "`make reference` writes this page from the code's own definitions."
    yield "## Properties"
    yield "Each is a `count_*` column of `sentences`, `evaluations` and `profile`."
    yield table(
        ["property", "counts", "values", "request"],
        [
            [f"`{name}`", p.count.describe(), ", ".join(map(str, p.values)), p.instruct("*n*")]
            for name, p in default_suite().properties.items()
        ],
    )
    yield "## Features"
    yield "[The profile's page](profile.md#definitions) defines the terms."
    shared = profile.SHARED_FEATURES
    yield table(["feature", "meaning"], named(shared | profile.DISTRIBUTIONS))
    levels = {"sentence": profile.SENTENCE_FEATURES, "document": profile.DOCUMENT_FEATURES}
    for level, features in levels.items():
        own = {name: meaning for name, meaning in features.items() if name not in shared}
        yield table([f"only for a {level}", "meaning"], named(own))
    yield "## Columns"
    for config, columns in schema.COLUMNS.items():
        yield f"### `{config}`"
        yield f"A row is {schema.CONFIGS[config]}."
        if config == "sentences_all":
            yield "It has the columns of `sentences`."
            continue
        rows = [[f"`{name}`", type_of(kind), meaning] for name, (kind, meaning) in columns.items()]
        yield table(["column", "type", "meaning"], rows)
    yield "## Python"
    yield "These names are the public API. `help(lingprof.NAME)` gives the arguments."
    names = [name for name in lingprof.__all__ if not name.startswith("_")]
    summaries = {name: inspect.getdoc(getattr(lingprof, name)).splitlines()[0] for name in names}
    yield table(["name", ""], named(summaries))


if __name__ == "__main__":
    print("\n\n".join(sections()))
