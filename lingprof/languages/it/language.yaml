# The words here are model-written. lingprof/languages/language.py says what each key means.
name: Italian
# Raise this with any change that can alter a verdict in this language.
rules_version: "3.1"
kin: [lij, vec]
may_double: [pian, piano, via]
looks_up_clitics: true
tokens:
  whole: '\d+(?:[.,]\d+)+|\b(?:sig|sigg|dott|prof|avv|ing|geom|mons|pag|art|ecc)\.(?= \w)'
multiwords:
  inner_clitics: me te se ce ve glie
  known: {col: con il, coi: con i, dello: di lo, dallo: da lo, dagli: da gli, sugli: su gli, sullo: su lo, sui: su i,
    glielo: glie lo, gliela: glie la, glieli: glie li, gliele: glie le, gliene: glie ne, eccolo: ecco lo, eccola: ecco la,
    dimmi: di' mi, dammi: da' mi, fammi: fa' mi, dimmelo: di' me lo, dammelo: da' me lo}
abbreviations: sig sigg dott prof avv ing arch on sen ecc es art pag cap vol tel cfr rag geom mons ca nr
terms:
  grammar: |-
    verb[oi]|sostantiv[oi]|nomi? (?:propri|comun)\w*|aggettiv[oi]|avverbi\w*|pronom[ei]|
    preposizion[ei]|ausiliar[ei]|congiunzion[ei]|determinant[ei]|numeral[ei]|punteggiatura|
    subordinat[ae]|proposizion[ei]|complement[oi] oggetto|albero (?:sintattico|delle dipendenze)|
    participi\w*|gerundio|(?:pre|post)verbal[ei]
  jargon: |-
    soggett[oi]|oggett[oi]|articol[oi]|virgol[ae]|parol[ae]|nom[ei]|profondità|dipendenz[ae]|
    esattamente|requisit[oi]|vincol[oi]|contiene|conteggio|grammatic\w+
  sentence: fras[ei]
  request: richiest[ae]|requisit[oi]|vincol[oi]|istruzion[ei]
  courtesy: |-
    certo|certamente|va bene|d'accordo|volentieri|ecco(?: qui| a te| fatto)?|perfetto|
    ottima domanda|nessun problema|con piacere|ciao|hai ragione
  here: ecco|di seguito|questa è|ti propongo|propongo
  write: scriv\w+|scritto|gener\w+|costru\w+|cre(?:o|are|ato)|formul\w+|compo\w+
  plan: devo|dobbiamo|mi serv(?:e|ono)|userò|uso|proviamo|provo|vediamo|contiamo|nota
  answer: risposta|esempio|soluzione|risultato|proposta|opzione|tentativo|versione
  final: (?:risposta|frase|versione) (?:finale|definitiva)
  explains: questa frase|la frase|in questa frase|nella frase|spiegazione|analisi|verifica
  another: |-
    un'altra|un altro|alternativa|oppure|se vuoi|se preferisci
  cannot: non posso|non riesco|non sono in grado|impossibile|non è possibile
  unclear: |-
    intendi|intende|potresti (?:chiarire|specificare|precisare)|puoi (?:chiarire|specificare|
    precisare)
  wait: aspetta|un attimo|anzi|ops|correggo|mi correggo|riprovo|scusa
  corrected: correzione|corrett[ao]|rivist[ao]|riprovo
  wrong: sbagliat[ao]|errat[ao]|non quest[ao]
