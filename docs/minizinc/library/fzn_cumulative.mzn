include "search_core.mzn";

predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b) =
    search_core_cumulative(s, d, r, b);
