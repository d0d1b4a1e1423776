include "search_core.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
    length(x) = 0 \/ search_core_subcircuit(x, min(index_set(x)));
