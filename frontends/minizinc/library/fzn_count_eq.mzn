include "weft_cardinality.mzn";

predicate fzn_count_eq(array [int] of var int: x, var int: y, var int: c) =
  if is_fixed(y) then weft_cardinality(x, [fix(y)], [c]) /\ c in 0..length(x)
  else c = sum(item in x)(item = y) endif;
