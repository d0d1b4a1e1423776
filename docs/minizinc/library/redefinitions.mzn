% Where a model needs only one direction of an equivalence, the other is left out.

predicate int_lin_le_imp(array[int] of int: weights, array[int] of var int: x, int: total, var bool: b);
predicate int_lin_eq_imp(array[int] of int: weights, array[int] of var int: x, int: total, var bool: b);
predicate int_lin_ne_imp(array[int] of int: weights, array[int] of var int: x, int: total, var bool: b);

% MiniZinc turns each set variable into booleans.
include "nosets.mzn";
