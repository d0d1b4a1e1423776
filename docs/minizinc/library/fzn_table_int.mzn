include "search_core.mzn";

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
    search_core_table(x, array1d(t));
