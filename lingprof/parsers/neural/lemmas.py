"""Lemmatisation as classification: a rule rewrites the end of a word."""

KEEP = "keep\t\t"


def lemma_rule(form: str, lemma: str) -> str:
    """The rule that turns `form` into `lemma`: case, ending to strip and ending to add."""
    case = "lower" if lemma == lemma.lower() else "keep"
    if case == "lower":
        form = form.lower()
    stem = 0
    while stem < min(len(form), len(lemma)) and form[stem] == lemma[stem]:
        stem += 1
    return f"{case}\t{form[stem:]}\t{lemma[stem:]}"


def apply_rule(form: str, rule: str) -> str | None:
    """The lemma that `rule` gives, or None where the word lacks the rule's ending."""
    case, strip, add = rule.split("\t")
    if case == "lower":
        form = form.lower()
    if not form.endswith(strip):
        return None
    return form.removesuffix(strip) + add or None
