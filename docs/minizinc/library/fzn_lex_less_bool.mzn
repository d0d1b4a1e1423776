include "search_core.mzn";

predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y) =
    search_core_lex_less(x, y);
