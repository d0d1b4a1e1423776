include "search_core.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
    length(f) = length(invf) /\
    (length(f) = 0 \/ search_core_inverse(f, min(index_set(f)), invf, min(index_set(invf))));
