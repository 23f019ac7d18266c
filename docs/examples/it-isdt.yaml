# A small Italian suite over the development file of UD Italian ISDT 2.17.
name: it-isdt
language: it
min_words: 5
max_words: 40
shots: [0, 3]
few_shot_prompt: "Ecco {shots} frasi che soddisfano la richiesta:\n\n{exemplars}\n\n{instruction}"

treebanks:
  isdt:
    title: Italian ISDT, UD 2.17
    credit: Bosco, Lenci, Montemagni and Simi
    license: cc-by-nc-sa-3.0
    folder: ud-recent/UD_Italian-ISDT
    files:
      validation: it_isdt-ud-dev.conllu

properties:
  VERB:
    count: {upos: VERB}
    instruction: Genera una frase con {n} verbi
    instruction_for_one: Genera una frase con un solo verbo
    values: [0, 1, 2, 3]
  amod:
    count: {deprel: amod}
    instruction: Genera una frase con {n} aggettivi attributivi
    instruction_for_one: Genera una frase con un solo aggettivo attributivo
  plural_nouns:
    count: {upos: NOUN, feature: Number=Plur}
    instruction: Genera una frase con {n} sostantivi plurali
    instruction_for_one: Genera una frase con un solo sostantivo plurale
  max_depth:
    count: {syntax: max_depth}
    instruction: Genera una frase il cui albero sintattico ha altezza {n}
