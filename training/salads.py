"""Strings of words that no grammar has ordered."""

import random
from collections import Counter

from lingprof.builders.treebanks import read_gold


class Salads:
    def __init__(self, seed, split="train", trees=None, language="en"):
        """From a split of EWT, or from `trees`."""
        self.rng, trees = random.Random(seed), trees or read_gold(None, split)
        self.trees = [t for t in trees if 5 <= len(t) <= 20 and t.text[-1] == "."]
        capitalised = ["PROPN", *["NOUN"] * (language == "de")]
        pairs = Counter(
            (form if tag in capitalised or form == "I" else form.lower(), tag)
            for tree in self.trees
            for form, tag in zip(tree.tokens, tree.upos, strict=True)
            if form.isalpha() or form in ",;"
        )
        self.running = [form for form, _ in pairs.elements()]
        self.by_tag = {}
        for (form, tag), n in pairs.most_common():
            if (
                n > 1
                and tag not in ("X", "SYM", "INTJ")
                and len(self.by_tag.setdefault(tag, [])) < 300
            ):
                self.by_tag[tag].append(form)

    def word(self, tag=None):
        """A word of a tag, or of any, the commoner ones more often."""
        words = self.by_tag[tag or self.rng.choice(sorted(self.by_tag))]
        return words[int(len(words) * self.rng.random() ** 2)]

    def any(self):
        kind = self.rng.choice([self.shuffled, self.bag, self.by_tags, self.grouped, self.padded])
        return spelled(kind())

    def shuffled(self):
        words = [form for form in self.rng.choice(self.trees).tokens[:-1] if "'" not in form]
        words[0] = words[0] if words[0] == "I" else words[0].lower()
        return self.rng.sample(words, len(words))

    def bag(self):
        return self.rng.choices(self.running, k=self.rng.randint(4, 14))

    def by_tags(self):
        return [self.word() for _ in range(self.rng.randint(4, 14))]

    def grouped(self):
        """A subject and a verb, then so many of one tag and so many of the next."""
        tags = self.rng.sample(sorted(self.by_tag), self.rng.randint(2, 5))
        opening = [self.word("PRON"), self.word("VERB")] * self.rng.randint(0, 1)
        return opening + [self.word(tag) for tag in tags for _ in range(self.rng.randint(1, 3))]

    def padded(self):
        """The start of a real sentence, which then falls apart."""
        start = [form for form in self.rng.choice(self.trees).tokens if "'" not in form]
        return start[: self.rng.randint(2, 4)] + self.rng.choice([self.bag, self.by_tags])()[:9]


def spelled(words):
    text = " ".join(words).replace(" ,", ",").replace(" ;", ";").strip(",; ")
    return f"{text[:1].upper()}{text[1:]}."
