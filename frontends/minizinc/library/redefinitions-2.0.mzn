predicate bool_clause_reif(array [int] of var bool: as, array [int] of var bool: bs, var bool: b);

predicate weft_maximum(array [int] of var int: x, var int: m);
predicate weft_minimum(array [int] of var int: x, var int: m);

predicate array_int_maximum(var int: m, array [int] of var int: x) = weft_maximum(x, m);
predicate array_int_minimum(var int: m, array [int] of var int: x) = weft_minimum(x, m);

predicate array_float_maximum(var float: m, array [int] of var float: x) =
  abort("weft does not support floats");
predicate array_float_minimum(var float: m, array [int] of var float: x) =
  abort("weft does not support floats");
