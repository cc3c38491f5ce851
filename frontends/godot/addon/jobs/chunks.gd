@tool
extends "job.gd"
## Paints and erases the chunks of an endless world. A chunk is a square of points.

var side: int
## The lowest floor, and how many there are.
var floors := Vector2i(0, 1)

var _cells: PackedInt32Array


func plan(world_seed: int) -> void:
	_stages = [_aside.bind(rules.prepare), rules.read, _aside.bind(_open.bind(world_seed))]


func plan_painting(chunk: Vector2i) -> void:
	_plan_blocks(_low_of(chunk), _size())
	_stages = [_aside.bind(_make.bind(chunk)), _paint.bind(chunk, rules.stacks)]


func plan_erasing(chunk: Vector2i) -> void:
	_plan_blocks(_low_of(chunk), _size())
	_cells.resize(side * side * floors.y)
	_cells.fill(0)
	var blank: Array[Array] = [canvas.blank_stack()]
	_stages = [_paint.bind(chunk, blank)]


func chunk_under(node: Node) -> Vector2i:
	var point := canvas.to_point(canvas.cell_under(node))
	return Vector2i((Vector2(point.x, point.y) / side).floor())


func _low_of(chunk: Vector2i) -> Vector3i:
	return Vector3i(chunk.x * side, chunk.y * side, floors.x)


func _size() -> Vector3i:
	return Vector3i(side, side, floors.y)


func _open(world_seed: int) -> void:
	var model := rules.model()
	if canvas.grid == "cube":
		model.size = [side, side, floors.y]
	elif canvas.grid.begins_with("hex"):
		model.stagger = "even" if canvas.stagger else "odd"
	var options := {"constraints": _inspector_constraints()}
	if not error and _check(rules.load_into(solver, model, options)):
		_check(solver.open_world(world_seed))


func _make(chunk: Vector2i) -> void:
	_cells = solver.world_cells(chunk.x * side, chunk.y * side, side)
	_check(not _cells.is_empty())


func _paint(chunk: Vector2i, stacks: Array[Array]) -> bool:
	return _paint_block(_low_of(chunk), _size(), _cells, stacks)
