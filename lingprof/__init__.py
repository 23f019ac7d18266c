"""Measure how well language models control grammar, and what drives their perplexity.

`__init__.pyi` lists the public API. Each name is imported on first use, so that `import lingprof`
does not load torch or datasets.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
