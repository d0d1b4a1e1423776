include "search_core.mzn";

predicate fzn_all_different_int(array[int] of var int: x) =
    search_core_all_different(x);
