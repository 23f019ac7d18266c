"""What programs rely on. Run as a module, this prints the record of a release."""

import inspect
import json
import runpy
from operator import attrgetter

from typer.main import get_command

import lingprof
from lingprof.cli import app
from lingprof.configs import schema
from tests.samples import ROOT

DOCUMENTED = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["PUBLIC_METHODS"]
METHODS = [f"{owner}.{name}" for owner, names in DOCUMENTED.items() for name in names]
WITHOUT_ARGUMENTS = {"__version__", "Backend", "LingprofError", "Parser"}
REQUIRED = "required"


def _default(value):
    if value is inspect.Parameter.empty:
        return REQUIRED
    return repr(value) if isinstance(value, str | int | float | None) else "optional"


def _python():
    """Each argument, with its position if it has one, and its default."""
    for name in [*lingprof.__all__, *METHODS]:
        yield name, "exists"
        if name not in WITHOUT_ARGUMENTS:
            parameters = inspect.signature(attrgetter(name)(lingprof)).parameters.values()
            for position, each in enumerate(parameters):
                place = "" if each.kind is each.KEYWORD_ONLY else f" at {position}"
                yield f"{name}: {each.name}{place}", _default(each.default)


def _commands(name, command):
    yield name, "exists"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        flags = [*each.opts, *each.secondary_opts]
        for flag in [f"argument {arguments.index(each)}"] if each in arguments else flags:
            yield f"{name}: {flag}", REQUIRED if each.required else _default(each.default)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", subcommand)


def _columns():
    for config, columns in schema.COLUMNS.items():
        for field in schema.features_of(columns).arrow_schema:
            yield f"{config}.{field.name}", str(field.type)


def interface():
    return dict([*_python(), *_commands("lingprof", get_command(app)), *_columns()])


if __name__ == "__main__":
    print(json.dumps(interface(), indent=0))
