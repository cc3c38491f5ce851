@tool
extends "rules.gd"
## Rules that are learnt from what the designer has painted. Each stack of tiles is one tile.

const Frame := preload("../canvas/frame.gd")

var _sample: Canvas
var _frame: Frame
var _pattern_size: int
var _allows_empty: bool
var _next_row := 0
var _cells: PackedInt32Array
var _tiles: Array[Dictionary] = []
var _numbers: Dictionary[Array, int] = {}


func _init(canvas: Canvas, sample: Canvas, pattern_size: int, allows_empty: bool) -> void:
	_canvas = canvas
	_sample = sample
	_pattern_size = pattern_size
	_allows_empty = allows_empty
	var box := sample.used_box()
	_frame = Frame.new(sample, box[0], box[1])
	if box[1].x == 0:
		error = "nothing is painted on the sample, so there is nothing to learn"
	elif sample.grid != canvas.grid:
		error = "the sample's cells are %s, but the map's are %s" % [sample.grid, canvas.grid]


func read() -> bool:
	if not _sample.is_alive():
		error = "the sample was freed while it was being read"
		return true
	for cell in _frame.row(_next_row):
		_cells.append(_number_at(cell))
	_next_row += 1
	return _next_row == _frame.row_count()


# -1 is a gap, across which nothing is learnt.
func _number_at(cell: Vector3i) -> int:
	var stack := []
	for layer in _sample.layer_count:
		stack.append(_sample.read(cell, layer))
	if stack.count(Canvas.BLANK) == stack.size() and not (_allows_empty and _frame.has(cell)):
		return -1
	if stack not in _numbers:
		_numbers[stack] = _tiles.size()
		_tiles.append(_add_stack(stack))
	return _numbers[stack]


func model() -> Dictionary:
	var sample := {
		"palette": _tiles.map(func(tile: Dictionary) -> String: return tile.name),
		"cells": _frame.nested(_cells),
	}
	if _canvas.grid.begins_with("hex"):
		sample.stagger = _frame.stagger
	elif _pattern_size > 1:
		sample.pattern = _pattern_size
	else:
		sample.neighbors = 6 if _canvas.grid == "cube" else 4
	return {"grid": _canvas.grid, "tiles": _tiles, "learn": [sample]}
