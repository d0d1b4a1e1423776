include "search_core.mzn";

predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y) =
    search_core_lex_less(x, y);
