@tool
extends RefCounted
## A box of cells as a weft map: the box of points around it. Points beyond the cells are holes.

const Canvas := preload("canvas.gd")

## The first point, and the map's size.
var low: Vector3i
var size: Vector3i
## What a model calls the map's stagger.
var stagger := "odd"

var _canvas: Canvas
var _first: Vector3i
var _last: Vector3i


func _init(canvas: Canvas, first: Vector3i, cells: Vector3i) -> void:
	_canvas = canvas
	_first = first
	_last = first + cells - Vector3i.ONE
	low = canvas.to_point(first)
	var high := low
	# Where lines are staggered, the outermost point may be one cell from a corner.
	for x: int in [_first.x, _first.x + 1, _last.x - 1, _last.x]:
		for y: int in [_first.y, _first.y + 1, _last.y - 1, _last.y]:
			var point := canvas.to_point(Vector3i(x, y, _last.z).clamp(_first, _last))
			low = low.min(point)
			high = high.max(point)
	size = high - low + Vector3i.ONE
	var line := low.x if canvas.grid == "hex-flat" else low.y
	stagger = "even" if (line + canvas.stagger) & 1 else "odd"


func has(cell: Vector3i) -> bool:
	return cell.clamp(_first, _last) == cell


## How many rows the map has, through all its floors.
func row_count() -> int:
	return size.y * size.z


## The cells of a row's points, from west to east.
func row(index: int) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	@warning_ignore("integer_division")
	var start := low + Vector3i(0, index % size.y, index / size.y)
	cells.resize(size.x)
	for x in size.x:
		cells[x] = start + Vector3i(x, 0, 0)
	if not _canvas.is_plain:
		cells.assign(cells.map(_canvas.to_cell))
	return cells


## The cell that weft calls [x, y] or [x, y, z].
func cell_at(numbers: Array) -> Vector3i:
	var point := low
	for axis in numbers.size():
		point[axis] += numbers[axis]
	return _canvas.to_cell(point)


## What weft calls a cell.
func numbers_of(cell: Vector3i) -> Array[int]:
	return listed(_canvas.to_point(cell) - low)


func listed(point: Vector3i) -> Array[int]:
	var numbers: Array[int] = [point.x, point.y, point.z]
	return numbers if _canvas.grid == "cube" else numbers.slice(0, 2)


## A model's "cells" from a number for each point, with null for those below zero.
func nested(numbers: PackedInt32Array) -> Array:
	var floors := []
	for index in row_count():
		if index % size.y == 0:
			floors.append([])
		var items := Array(numbers.slice(index * size.x, (index + 1) * size.x))
		var rows: Array = floors[-1]
		for x in size.x:
			if items[x] < 0:
				items[x] = null
		rows.append(items)
	return floors if _canvas.grid == "cube" else floors[0]
