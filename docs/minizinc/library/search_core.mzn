% The global constraints that the `flatzinc` example has. An offset is an array's first index.

predicate search_core_all_different(array[int] of var int: x);
predicate search_core_table(array[int] of var int: x, array[int] of int: cells);
predicate search_core_regular(
    array[int] of var int: x, set of int: symbols, array[int] of int: targets, int: start, set of int: ends);
predicate search_core_circuit(array[int] of var int: x, int: offset);
predicate search_core_subcircuit(array[int] of var int: x, int: offset);
predicate search_core_inverse(array[int] of var int: x, int: x_offset, array[int] of var int: y, int: y_offset);
predicate search_core_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate search_core_lex_lesseq(array[int] of var int: x, array[int] of var int: y);
predicate search_core_disjunctive(array[int] of var int: starts, array[int] of var int: durations);
predicate search_core_cumulative(
    array[int] of var int: starts, array[int] of var int: durations, array[int] of var int: demands, var int: capacity);
