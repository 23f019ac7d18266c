"""Learn from each language's treebanks how it splits text, and write that into the package.

Usage: python training/languages.py [CODE...]. It reads the files that the multilingual parser is
trained on, and no test file.
"""

import json
import sys
from collections import Counter

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from lingprof.builders.treebanks import training_trees
from lingprof.languages.multiwords import Multiwords
from lingprof.languages.registry import FOLDER, LEARNT
from lingprof.languages.sentences import learn_abbreviations
from lingprof.languages.spelling import compose
from lingprof.languages.tokens import atoms_of
from lingprof.ud.trees import word_of_character

SMALLEST = 0.05


def learn_joins(trees):
    clues, joined = [], []
    for tree in trees:
        text = compose(tree.text)
        token = word_of_character(text, [compose(form) for *_, form in tree.surface()])
        before = None
        for (start, end), found in atoms_of(text):
            if found:
                clues.append(dict.fromkeys(found, 1))
                joined.append(token[start] == before)
            before = token[end - 1]
    columns = DictVectorizer()
    model = LogisticRegression(C=4, fit_intercept=False, max_iter=300)
    weights = model.fit(columns.fit_transform(clues), joined).coef_[0]
    named = zip(columns.feature_names_, weights, strict=True)
    return {name: round(float(weight), 2) for name, weight in named if abs(weight) >= SMALLEST}


def learn(trees):
    words = Counter(word.casefold() for tree in trees for word in tree.tokens if word.isalpha())
    return {
        "joins": learn_joins(trees),
        "multiwords": vars(Multiwords.learn(trees)),
        "abbreviations": learn_abbreviations(tree.text for tree in trees),
        "vocabulary": " ".join(sorted(word for word, n in words.items() if n > 1)),
    }


if __name__ == "__main__":
    for code, trees in training_trees().items():
        if code != "en" and code in (sys.argv[1:] or [code]):
            text = json.dumps(learn(trees), ensure_ascii=False)
            (FOLDER / code / LEARNT).write_text(text + "\n", encoding="utf-8")
