@tool
extends RefCounted
## Reads what is painted in an area already, and must be kept.
##
## Tiles that the generator put there itself are not the designer's, or a second map could never
## differ from the first. A [i]record[/i] of a generated map tells them apart.

const Canvas := preload("../canvas/canvas.gd")
const Frame := preload("../canvas/frame.gd")
const Rules := preload("../rules/rules.gd")

const OPEN := -1
const HOLE := -2

## The cells whose tiles the rules do not have.
var strangers: Array[Vector3i] = []
## By point: a bit for each layer on which the tile is the designer's.
var own_layers: Dictionary[Vector3i, int] = {}

var _canvas: Canvas
var _frame: Frame
var _rules: Rules
var _records: Array[Dictionary]
# If it is set, generated tiles outside it are kept too.
var _redone: Frame
var _next_row := 0
var _cells: PackedInt32Array
var _open_row: PackedInt32Array
# The last map, if it had this very frame and none of the designer's tiles.
var _last_cells: PackedInt32Array
var _last_stacks: Array
var _choices: Array[Array] = []
var _numbers: Dictionary[Array, int] = {}


func _init(canvas: Canvas, frame: Frame, rules: Rules, records: Array[Dictionary],
		redone: Frame) -> void:
	_canvas = canvas
	_frame = frame
	_rules = rules
	_records = records
	_redone = redone
	_open_row.resize(frame.size.x)
	_open_row.fill(OPEN)
	var last: Dictionary = records[-1] if records else {}
	if last and last.low == frame.low and last.size == frame.size and not last.own_layers \
			and last.stacks[0].size() == canvas.layer_count:
		_last_cells = last.cells
		_last_stacks = last.stacks


## The stack that a record has at a point, with BLANK where the tile was the designer's.
static func generated_at(record: Dictionary, point: Vector3i) -> Array:
	var size: Vector3i = record.size
	var at: Vector3i = point - record.low
	if at.clamp(Vector3i.ZERO, size - Vector3i.ONE) != at:
		return []
	var number: int = record.cells[(at.z * size.y + at.y) * size.x + at.x]
	var stack: Array = record.stacks[number] if number >= 0 else []
	if point in record.own_layers:
		stack = stack.duplicate()
		for layer in stack.size():
			if record.own_layers[point] >> layer & 1:
				stack[layer] = Canvas.BLANK
	return stack


static func is_generated(records: Array[Dictionary], point: Vector3i, layer: int,
		tile: Vector4i) -> bool:
	for record in records:
		var stack := generated_at(record, point)
		if layer < stack.size() and stack[layer] == tile:
			return true
	return false


## Reads one row, and returns whether it was the last.
func read() -> bool:
	var row := _frame.row(_next_row)
	if _canvas.is_plain and not _redone and _is_open(row):
		_cells.append_array(_open_row)
	else:
		for cell in row:
			_cells.append(_read_cell(cell) if _frame.has(cell) else HOLE)
	_next_row += 1
	return _next_row == _frame.row_count()


# Most rows are blank, or just as the last map left them, and are told so in one quick pass.
func _is_open(row: Array[Vector3i]) -> bool:
	var first := _next_row * row.size()
	for layer in _canvas.layer_count:
		for x in row.size():
			var tile := _canvas.read(row[x], layer)
			if tile != Canvas.BLANK and not (
					_last_cells and tile == _last_stacks[_last_cells[first + x]][layer]):
				return false
	return true


func _read_cell(cell: Vector3i) -> int:
	var is_fixed := _redone != null and not _redone.has(cell)
	var kept := []
	for layer in _canvas.layer_count:
		var tile := _canvas.read(cell, layer)
		if tile == Canvas.BLANK:
			continue
		var point := _canvas.to_point(cell)
		if not is_generated(_records, point, layer, tile):
			own_layers[point] = own_layers.get(point, 0) | 1 << layer
		elif not is_fixed:
			continue
		kept = kept if kept else _canvas.blank_stack()
		kept[layer] = tile
	if not kept and not is_fixed:
		return OPEN
	var number := _number_of(kept if kept else _canvas.blank_stack(), is_fixed)
	if number == OPEN and kept:
		strangers.append(cell)
	return number


# The number of the choice among the stacks that have these tiles, or OPEN if there is none. A fixed
# cell stays exactly as it is, if the rules allow that.
func _number_of(kept: Array, is_fixed: bool) -> int:
	var key := [kept, is_fixed]
	if key not in _numbers:
		var choice := _poses_with(kept, true) if is_fixed else []
		if choice.is_empty() and kept != _canvas.blank_stack():
			choice = _poses_with(kept, false)
		_numbers[key] = _choices.size() if choice else OPEN
		if choice:
			_choices.append(choice)
	return _numbers[key]


func _poses_with(kept: Array, exactly: bool) -> Array:
	var poses := []
	for index in _rules.stacks.size():
		var agrees := true
		for layer in kept.size():
			agrees = agrees and (_rules.stacks[index][layer] == kept[layer]
					or not exactly and kept[layer] == Canvas.BLANK)
		if agrees:
			var entry := _rules.palette[index]
			poses.append({"name": entry.name, "turns": entry.turns, "mirrored": entry.mirrored})
	return poses


## The constraint that keeps what is painted, if anything is.
func constraints() -> Array[Dictionary]:
	if _choices.is_empty():
		return []
	return [{"type": "paint", "palette": _choices, "cells": _frame.nested(_cells)}]


## The model's "mask", or nothing if the map has no holes.
func mask() -> Dictionary:
	if HOLE not in _cells:
		return {}
	var kept := _cells.duplicate()
	for index in kept.size():
		kept[index] = int(kept[index] != HOLE)
	return {"mask": {"cells": _frame.nested(kept)}}
