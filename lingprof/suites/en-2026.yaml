# 500 items on a ladder of 1, 2, 4, 8 and 16 bounds. `lingprof build items` remakes the table.
name: en-2026
extend: en-2024
description: 500 items with 1 to 16 bounds, a word to use, and a gate against degenerate text
constraints: en-2026.csv
proper: true
max_new_tokens: 256

# What every prompt shares comes first, so that a model reads it once.
prompt: |-
  Write one English sentence that meets every requirement below, and give it between <sentence> and </sentence>.

  It must be a proper sentence: a single grammatical sentence of your own, of 4 to 80 words, with a subject or in the imperative. No word may stand twice in a row, and no noun, verb, adjective, adverb or number may occur three times in any form.

  A parser counts by the conventions of Universal Dependencies. Except where words are counted, it splits contractions ("do" + "n't"), "'s" and most hyphenated words into their parts.

  {instruction}

  Definitions:
  {definitions}

wording:
  request: "The sentence must have:\n{requirements}"
  words_definition: 'Words are what spaces set apart, so "well-known" and "didn''t" are one word each.'

properties:
  ADJ:
    definition: 'Adjectives include comparatives, ordinals ("first") and "many", "few" and "other". A noun before a noun ("stone wall") stays a noun.'
  ADV:
    definition: 'Adverbs include "very", "also", "here", "when", "where", "why" and "how", but not "not" or the "up" of "give up".'
  NOUN:
    definition: 'Nouns are common nouns, each counted, so "train station" is two. "Today" is one. Names and pronouns are not.'
  PRON:
    definition: 'Pronouns include possessives ("my"), "who", "which", relative "that", "something", the "there" of "there is", and "this" without a noun.'
  PROPN:
    definition: 'Each word of a name is a proper noun, so "Ada Lovelace" is two. Days and months are too.'
  VERB:
    definition: 'Verbs are main verbs, including infinitives, participles and gerunds. Auxiliaries, modals and linking "be" are not, but the "is" of "there is" is.'
  ADP:
    definition: 'Adpositions are prepositions before a noun phrase, and particles such as the "up" of "give up". The "to" of an infinitive is not one.'
  AUX:
    definition: 'Auxiliary verbs are modals, helping "be", "have" and "do", and linking "be" ("she is kind").'
  CCONJ:
    definition: 'Coordinating conjunctions are "and", "or", "but", "nor", and the "both" or "either" that pairs with one. "So" is not one.'
  DET:
    definition: 'Determiners are articles, and words such as "this", "some", "every", "all" and "no" before a noun. Possessives ("my") are not.'
  NUM:
    definition: 'Numerals are cardinal numbers in digits or words, each word counted, so "two hundred" is two. Ordinals are not.'
  PUNCT:
    definition: 'Punctuation marks include the final one, each quotation mark and bracket, and the hyphen in a compound. An apostrophe is not one.'
  SCONJ:
    definition: 'Subordinating conjunctions open a clause: "because", "if", "while", the "that" of "said that", and a preposition before a verb ("by running"). "When" and "where" are not.'
  max_depth:
    definition: 'In the dependency tree, the main verb or predicate is the root, and articles, prepositions and auxiliaries hang from their content word. Depth is the number of links on the longest path down, punctuation aside: "The cat sleeps" has 2.'
  max_link:
    definition: 'A link joins a word to its head in the dependency tree, where articles, prepositions and auxiliaries hang from their content word. Its length is the difference of their positions, and punctuation takes a position too: "Cats, sadly, shed" has 4. Links to punctuation do not count.'
  obj_post:
    definition: 'Post-verbal objects are direct and indirect objects after their verb. "Bread and milk" is one object, and what follows a preposition or "be" is none.'
  subj_pre:
    definition: 'Pre-verbal subjects stand before their verb or predicate, in any clause, and include a relative "who". "Ann and Bo" is one subject, and the "there" of "there is" is none.'
  subord_post:
    definition: 'Subordinate clauses after the main clause are relative, adverbial, complement, infinitive and participle clauses whose verb follows the main verb. One joined to another by "and" adds none.'
  subord_pre:
    definition: 'Subordinate clauses before the main clause are relative, adverbial, subject, infinitive and participle clauses whose verb precedes the main verb. One joined to another by "and" adds none.'
  subord_prop:
    definition: 'Subordinate clauses are relative, adverbial, complement, infinitive ("wants to go") and participle clauses. One joined to another by "and" adds none.'
