# The 78 features of Miaschi et al. (2021), in its 9 groups. All but one are read from its appendix;
# avg_prepositional_chain_len is inferred from its Table 1.
raw_text: [n_tokens, char_per_tok]
vocabulary: [ttr_form, ttr_lemma]
pos: [lexical_density, upos_dist_ADJ, upos_dist_ADP, upos_dist_ADV, upos_dist_AUX, upos_dist_CCONJ,
  upos_dist_DET, upos_dist_NOUN, upos_dist_NUM, upos_dist_PART, upos_dist_PRON, upos_dist_PROPN, upos_dist_PUNCT,
  upos_dist_SCONJ, upos_dist_VERB, 'xpos_dist_,', xpos_dist_., xpos_dist_CC, xpos_dist_DT, xpos_dist_IN,
  xpos_dist_JJ, xpos_dist_NN, xpos_dist_NNP, xpos_dist_NNS, xpos_dist_PRP, xpos_dist_RB, xpos_dist_TO,
  xpos_dist_VB, xpos_dist_VBD, xpos_dist_VBN, xpos_dist_VBP, xpos_dist_VBZ]
inflection: [aux_form_dist_Fin, aux_mood_dist_Ind, aux_tense_dist_Pres, aux_num_pers_dist_+, aux_num_pers_dist_Sing+3]
verbal_predicate: [verbal_head_per_sent, verbal_root_perc, avg_verb_edges, verb_edges_dist_2, verb_edges_dist_3,
  verb_edges_dist_4]
tree_structure: [avg_max_depth, avg_token_per_clause, avg_links_len, max_links_len, prep_dist_1, avg_prepositional_chain_len]
order: [subj_pre, obj_post]
dependencies: [dep_dist_advcl, dep_dist_advmod, dep_dist_amod, dep_dist_aux, dep_dist_case, dep_dist_cc,
  dep_dist_compound, dep_dist_conj, dep_dist_cop, dep_dist_det, dep_dist_mark, dep_dist_nmod, 'dep_dist_nmod:poss',
  dep_dist_nsubj, dep_dist_obj, dep_dist_obl, dep_dist_punct, dep_dist_root]
subordination: [principal_proposition_dist, subordinate_proposition_dist, subordinate_post, avg_subordinate_chain_len,
  subordinate_dist_1]
