include "search_core.mzn";

predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y) =
    search_core_lex_lesseq(x, y);
