predicate weft_table(array [int] of var int: x, array [int] of int: rows);
