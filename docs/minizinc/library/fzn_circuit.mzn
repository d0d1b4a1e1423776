include "search_core.mzn";

predicate fzn_circuit(array[int] of var int: x) =
    length(x) = 0 \/ (length(x) > 1 /\ search_core_circuit(x, min(index_set(x))));
