"""The `suites` command."""

from lingprof.cli import options


def suites(json: options.Json = False) -> None:
    """List the suites that come with lingprof."""
    from lingprof.cli.display import print_json, print_table
    from lingprof.suites.files import DEFAULT_SUITE, shipped_suite, shipped_suites

    rows = [
        {"name": suite.name, "id": suite.id, "language": suite.language, "items": len(suite.items)}
        | {"default": suite.name == DEFAULT_SUITE, "description": suite.description}
        for suite in map(shipped_suite, shipped_suites())
    ]
    if json:
        print_json({"suites": rows})
        return
    columns = ["name", "language", "items", "description"]
    title = f"Pass one as --suite. The default is {DEFAULT_SUITE}."
    print_table(title, columns, ([row[column] for column in columns] for row in rows))
