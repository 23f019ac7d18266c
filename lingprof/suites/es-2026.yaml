# The wording is model-written. Definitions follow the conventions of these treebanks.
name: es-2026
description: the ladder of bounds in Spanish, with model-written wording
language: es
constraints: es-2026.csv
proper: true
max_new_tokens: 256
prompt: |-
  Escribe una sola oración en español que cumpla todos los requisitos de abajo, y ponla entre <sentence> y </sentence>.

  Debe ser una oración bien formada: una sola, gramatical, escrita por ti, de 4 a 80 palabras, con un sujeto o un verbo conjugado. Ninguna palabra puede aparecer dos veces seguidas, y ningún sustantivo, verbo, adjetivo, adverbio o número puede aparecer tres veces, en ninguna forma.

  Un analizador cuenta según las convenciones de Universal Dependencies. Salvo al contar palabras, separa las contracciones ("del" = "de" + "el") y los verbos con clíticos ("dárselo" = "dar" + "se" + "lo").

  {instruction}

  Definiciones:
  {definitions}
wording:
  request: "La oración debe tener:\n{requirements}"
  exactly: 'exactamente {n}'
  at_least: 'al menos {n}'
  at_most: 'como máximo {n}'
  words: 'palabras: {n}'
  words_definition: 'Las palabras son lo que separan los espacios, así que "del" y "dárselo" son una palabra cada una.'
  uses: 'la palabra "{word}", en cualquiera de sus formas flexionadas'
properties:
  ADJ:
    phrase: 'adjetivos: {n}'
    definition: 'Los adjetivos son los calificativos y los ordinales ("primero"). Los posesivos, los demostrativos y "muchos" ante un sustantivo son determinantes.'
  ADV:
    phrase: 'adverbios: {n}'
    definition: 'Los adverbios incluyen "no", "también", "muy", "más", "aquí" y "donde".'
  NOUN:
    phrase: 'sustantivos comunes: {n}'
    definition: 'Los sustantivos comunes se cuentan uno por uno. Los nombres propios y los pronombres no cuentan.'
  PRON:
    phrase: 'pronombres: {n}'
    definition: 'Los pronombres incluyen los clíticos ("lo", "se", "me"), también unidos al verbo, el "que" relativo, "quien" y "esto".'
  PROPN:
    phrase: 'nombres propios: {n}'
    definition: 'Cada palabra de un nombre propio cuenta, así que "Gabriela Mistral" son dos.'
  VERB:
    phrase: 'verbos: {n}'
    definition: 'Los verbos son los principales, incluidos infinitivos, participios y gerundios. No cuentan los auxiliares ni el "ser" copulativo, pero sí "hay".'
  ADP:
    phrase: 'preposiciones: {n}'
    definition: 'Las preposiciones incluyen las que contienen "del" y "al", y las que van ante un infinitivo ("para salir").'
  AUX:
    phrase: 'verbos auxiliares: {n}'
    definition: 'Los auxiliares son "haber" en los tiempos compuestos, "ser" copulativo o de pasiva, "estar" con gerundio o como cópula, y "poder" y "deber" con un infinitivo.'
  CCONJ:
    phrase: 'conjunciones coordinantes: {n}'
    definition: 'Las conjunciones coordinantes son "y", "o", "pero", "ni", "sino" y semejantes.'
  DET:
    phrase: 'determinantes: {n}'
    definition: 'Los determinantes son los artículos, también el que contienen "del" y "al", y los posesivos, demostrativos e indefinidos ante un sustantivo.'
  NUM:
    phrase: 'numerales: {n}'
    definition: 'Los numerales son los números cardinales, en cifras o en letras. Los ordinales y el artículo "un" no cuentan.'
  PUNCT:
    phrase: 'signos de puntuación: {n}'
    definition: 'Los signos de puntuación incluyen el final, "¿", "¡", cada comilla y cada paréntesis.'
  SCONJ:
    phrase: 'conjunciones subordinantes: {n}'
    definition: 'Las conjunciones subordinantes introducen una subordinada: "porque", "si", "aunque", "cuando" y el "que" de "dice que". El "que" relativo no cuenta.'
  max_link:
    phrase: 'longitud del arco más largo: {n}'
    definition: 'Un arco une una palabra con su núcleo en el árbol de dependencias, donde los artículos, preposiciones y auxiliares dependen de la palabra plena. Su longitud es la diferencia entre sus posiciones, y la puntuación también ocupa una: "Ana, lamentablemente, duerme" tiene 4.'
  obj_post:
    phrase: 'objetos después del verbo: {n}'
    definition: 'Cuentan los objetos directos y los pronombres de objeto que siguen a su verbo. "Pan y leche" es un solo objeto, y lo que sigue a la cópula o a una preposición distinta de "a" no cuenta.'
  subj_pre:
    phrase: 'sujetos antes del verbo: {n}'
    definition: 'Cuentan los sujetos expresos que preceden a su verbo o predicado, en cualquier cláusula, incluido el "que" relativo. "Ana y Luis" es un solo sujeto.'
  subord_post:
    phrase: 'subordinadas después de la principal: {n}'
    definition: 'Son las cláusulas relativas, adverbiales, completivas, de infinitivo, de participio o de gerundio cuyo verbo sigue al verbo principal. Una unida a otra con "y" no suma.'
  subord_pre:
    phrase: 'subordinadas antes de la principal: {n}'
    definition: 'Son las cláusulas relativas, adverbiales, de sujeto, de infinitivo, de participio o de gerundio cuyo verbo precede al verbo principal. Una unida a otra con "y" no suma.'
  subord_prop:
    phrase: 'subordinadas en total: {n}'
    definition: 'Las subordinadas son cláusulas relativas, adverbiales, completivas, de infinitivo ("quiere salir"), de participio o de gerundio. Una unida a otra con "y" no suma.'
treebanks:
  es_gsd:
    title: Spanish GSD, UD 2.16
    credit: Miguel Ballesteros, Héctor Martínez Alonso, Ryan McDonald, Elena Pascual, Natalia Silveira, Daniel Zeman and Joakim Nivre
    license: cc-by-sa-4.0
    folder: ud-2.16/UD_Spanish-GSD
    github: UniversalDependencies/UD_Spanish-GSD
    commit: 85cc9ba98d7e91b536e5c3da2956e8c2f818ad1f
    files:
      validation: es_gsd-ud-dev.conllu
      test: es_gsd-ud-test.conllu
    sha256:
      es_gsd-ud-dev.conllu: d5018974cb6a4adb03435f76ac4914a388f4fc763b35b6c4a6a2dc27874b0dff
      es_gsd-ud-test.conllu: 37612cb7cc13eab62e6f95b06504a31f252ecc56acb52a06d142bf872318b872
