predicate weft_circuit(array [int] of var int: next, int: first);

% MiniZinc has no circuit of one node.
predicate fzn_circuit(array [int] of var int: x) =
  if length(x) <= 1 then length(x) = 0 else weft_circuit(x, min(index_set(x))) endif;
