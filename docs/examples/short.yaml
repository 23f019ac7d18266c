name: short
extend: en-2026
constraints:
  - VERB = 2 and words <= 8
  - ADJ >= 2 and words <= 8
  - plurals = 3 and uses river
properties:
  plurals:
    count: {upos: NOUN, feature: Number=Plur}
    phrase: "{n} plural nouns"
