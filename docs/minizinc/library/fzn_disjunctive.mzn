include "search_core.mzn";

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
    search_core_disjunctive(s, d);
