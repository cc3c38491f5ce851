include "weft_cardinality.mzn";

predicate fzn_global_cardinality(array [int] of var int: x, array [int] of int: cover,
                                 array [int] of var int: counts) =
  weft_cardinality(x, cover, counts) /\
  forall(count in counts)(count in 0..length(x)) /\
  (card({value | value in cover}) = length(cover) -> sum(counts) <= length(x));
