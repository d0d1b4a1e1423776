include "search_core.mzn";

predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) =
    search_core_lex_lesseq(x, y);
