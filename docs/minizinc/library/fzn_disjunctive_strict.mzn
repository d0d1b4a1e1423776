include "search_core.mzn";

predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    % A task of no duration may not lie inside another.
    search_core_disjunctive(s, d) /\
    forall(i, j in index_set(s) where i != j /\ lb(d[i]) <= 0)(s[i] <= s[j] \/ s[j] + d[j] <= s[i]);
