@tool
extends RefCounted
## Some TileMapLayers or a GridMap, as one grid to read and to paint.
##
## A [i]cell[/i] has the node's own coordinates, with a GridMap's height as z. A [i]point[/i] has
## weft's, in which neighbours lie side by side whatever the TileSet's layout. A [i]tile[/i] is a
## source, two atlas coordinates and an alternative, or an item, two zeros and an orientation. A
## [i]stack[/i] is an array with a cell's tile on each layer.

const BLANK := Vector4i(-1, -1, -1, -1)

## What a weft model calls the shape of the cells.
var grid := "square"
var layer_count := 1
## Whether every cell is its own point.
var is_plain := true
## Of hexagons: 1 if the even lines are the shifted ones, and otherwise 0.
var stagger := 0


func to_point(cell: Vector3i) -> Vector3i:
	return cell


func to_cell(point: Vector3i) -> Vector3i:
	return point


func blank_stack() -> Array:
	var stack := []
	stack.resize(layer_count)
	stack.fill(BLANK)
	return stack


## Whether none of the nodes has been freed.
func is_alive() -> bool:
	return false


## The first cell and the size of the box around all that is painted.
func used_box() -> Array[Vector3i]:
	return []


func read(_cell: Vector3i, _layer: int) -> Vector4i:
	return BLANK


func write(_cell: Vector3i, _stack: Array) -> void:
	pass


## Has the engine do now the work that painting leaves for the end of the frame.
func settle() -> void:
	pass


func name_of(_tile: Vector4i) -> String:
	return ""


func tags_of(_tile: Vector4i, _layer: int) -> PackedStringArray:
	return []


## Every tile that a layer could show, in its plain orientation.
func tiles_of(_layer: int) -> Array[Vector4i]:
	return []


## A tile mirrored and then turned clockwise, or BLANK if it cannot lie so.
func posed(_tile: Vector4i, _turns: int, _mirrored: bool) -> Vector4i:
	return BLANK


## The layer of that name, or -1.
func find_layer(_name: String) -> int:
	return -1


## The cell in which a node stands.
func cell_under(_node: Node) -> Vector3i:
	return Vector3i.ZERO


## The centre of a cell, in global coordinates.
func position_of(_cell: Vector3i) -> Variant:
	return null


## A cell as the node's own methods take it.
func coordinates_of(_cell: Vector3i) -> Variant:
	return null
