"""Give rows that an earlier release wrote the columns that their config has gained since."""

from collections.abc import Callable, Mapping
from typing import Any

import pyarrow as pa
from datasets import Dataset, Features

from lingprof.configs import schema
from lingprof.configs.origins import origin_of
from lingprof.io.rows import Row, from_tables, tables_of, widened

_READ = ("property", "target", "success", "settings")


def _equality(row: Row) -> str | None:
    return None if row.get("target") is None else f"{row['property']} = {row['target']}"


def _origin(row: Row) -> str:
    return origin_of(row).name


# What a column would have held. Any other is null. Format 1 asked only for single equalities.
_DERIVED: dict[str, dict[str, Callable[[Row], Any]]] = {
    "prompts": {"constraint": _equality, "level": lambda row: 1},
    "generations": {"constraint": _equality, "origin": _origin},
    "evaluations": {
        "constraint": _equality,
        "level": lambda row: 1,
        "origin": _origin,
        "met": lambda row: [row["success"]],
    },
    "scores": {"constraint": _equality, "origin": _origin},
}


def filled(
    config: str, rows: Dataset, features: Features | None = None, known: Mapping[str, Any] = {}
) -> Dataset:
    """`rows` with every column of `features`, by default the config's. `known` has constants."""
    wanted = schema.features_of(schema.COLUMNS.get(config, {})) if features is None else features
    if not (missing := [name for name in wanted if name not in rows.features]):
        return rows
    whole = Features(wanted | rows.features)
    rules = {name: rule for name, rule in _DERIVED.get(config, {}).items() if name in missing}

    def fill(table: pa.Table) -> pa.Table:
        read = table.select([name for name in _READ if name in table.schema.names]).to_pylist()
        new = {name: list(map(rule, read)) for name, rule in rules.items() if read}
        new |= {name: [value] * len(table) for name, value in known.items() if name in missing}
        for name, values in new.items():
            table = table.append_column(name, pa.array(values, whole.arrow_schema.field(name).type))
        return widened(table, whole)

    return from_tables(map(fill, tables_of(rows)), whole)
