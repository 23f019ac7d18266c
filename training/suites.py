"""Make the items and the corpus figures of the 2026 suites, and write them into the package.

Usage: python training/suites.py [CODE...]. By default it makes those of every language but English.
"""

import subprocess
import sys

import lingprof
from lingprof.languages.registry import FOLDER, known_languages

for code in sys.argv[1:] or [code for code in known_languages() if code != "en"]:
    suite = lingprof.load_suite("en-2024" if code == "en" else f"{code}-2026")
    lingprof.CorpusFigures.from_corpus(lingprof.build_sentences(suite), suite).ship(suite)
    table = FOLDER.parent / "suites" / f"{code}-2026.csv"
    command = ["build", "items", "--suite", f"{code}-2026", "-o", table]
    subprocess.run([sys.executable, "-m", "lingprof", *command], check=True)
