"""Measure how well language models control grammar, and what drives their perplexity.

The names below are the public API. Each is imported on first use, so that `import lingprof` does
not load torch or datasets.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lingprof.errors import LingprofError
from lingprof.version import __version__

if TYPE_CHECKING:
    from lingprof.builders.paper import build_paper_generations
    from lingprof.builders.prompts import build_prompts
    from lingprof.builders.publishing import Publication, publish
    from lingprof.builders.sentences import build_sentences
    from lingprof.builders.suites import load_suite
    from lingprof.evaluation.agreement import Agreement, agreement
    from lingprof.evaluation.comparison import compare
    from lingprof.evaluation.judging import evaluate
    from lingprof.evaluation.report.page import write_report
    from lingprof.evaluation.scores import score
    from lingprof.generation.backend import Backend, Completion, Request, Sampling
    from lingprof.generation.runs import generate
    from lingprof.parsers.base import Parser
    from lingprof.parsers.files import parse
    from lingprof.perplexity.fluency import add_fluency
    from lingprof.perplexity.regression import regress
    from lingprof.perplexity.scoring import score_perplexity
    from lingprof.profiling import profile
    from lingprof.suites.figures import CorpusFigures
    from lingprof.suites.suite import Suite
    from lingprof.trees import Tree

_HOMES = {
    "Agreement": "evaluation.agreement",
    "Backend": "generation.backend",
    "Completion": "generation.backend",
    "CorpusFigures": "suites.figures",
    "Parser": "parsers.base",
    "Publication": "builders.publishing",
    "Request": "generation.backend",
    "Sampling": "generation.backend",
    "Suite": "suites.suite",
    "Tree": "trees",
    "add_fluency": "perplexity.fluency",
    "agreement": "evaluation.agreement",
    "build_paper_generations": "builders.paper",
    "build_prompts": "builders.prompts",
    "build_sentences": "builders.sentences",
    "compare": "evaluation.comparison",
    "evaluate": "evaluation.judging",
    "generate": "generation.runs",
    "load_suite": "builders.suites",
    "parse": "parsers.files",
    "profile": "profiling",
    "publish": "builders.publishing",
    "regress": "perplexity.regression",
    "score": "evaluation.scores",
    "score_perplexity": "perplexity.scoring",
    "write_report": "evaluation.report.page",
}

__all__ = [
    "Agreement",
    "Backend",
    "Completion",
    "CorpusFigures",
    "LingprofError",
    "Parser",
    "Publication",
    "Request",
    "Sampling",
    "Suite",
    "Tree",
    "__version__",
    "add_fluency",
    "agreement",
    "build_paper_generations",
    "build_prompts",
    "build_sentences",
    "compare",
    "evaluate",
    "generate",
    "load_suite",
    "parse",
    "profile",
    "publish",
    "regress",
    "score",
    "score_perplexity",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lingprof' has no attribute {name!r}")
    return getattr(import_module(f"lingprof.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
