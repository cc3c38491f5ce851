@tool
extends "rules.gd"
## Rules from a terrain set: two tiles fit where their peering bits agree.

const Layers := preload("../canvas/layers.gd")

# By shape, each side in weft's order with the corner before it. The numbers are those of
# TileSet.CellNeighbor, which run clockwise from the right.
const RINGS: Dictionary[String, Array] = {
	"square": [11, 12, 15, 0, 3, 4, 7, 8],
	"isometric": [13, 14, 1, 2, 5, 6, 9, 10],
	"hex-pointy": [13, 14, 15, 0, 3, 2, 5, 6, 7, 8, 11, 10],
	"hex-flat": [11, 12, 15, 14, 1, 2, 3, 4, 7, 6, 9, 10],
}

var _layers: Layers
var _terrain_set: int
var _allows_empty: bool
var _ring: Array
var _unread: Array[Vector4i]
var _tiles: Array[Dictionary] = []
var _has_open_side := false


func _init(canvas: Layers, terrain_set: int, allows_empty: bool) -> void:
	_canvas = canvas
	_layers = canvas
	_terrain_set = terrain_set
	_allows_empty = allows_empty
	var is_isometric := canvas.layers[0].tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	_ring = RINGS["isometric" if is_isometric else canvas.grid]
	_unread = canvas.tiles_of(0)
	_unread.reverse()


func read() -> bool:
	if _unread:
		var tile: Vector4i = _unread.pop_back()
		var data := _layers.data_of(tile, 0)
		if data and data.terrain_set == _terrain_set:
			_add_tile(tile, data)
		return false
	if _tiles.is_empty():
		error = "no tile of the TileSet is painted with a terrain of set %d" % _terrain_set
	elif _has_open_side and _allows_empty:
		_add_empty()
	return true


func _add_tile(tile: Vector4i, data: TileData) -> void:
	var words: Array[String] = []
	var is_painted := data.terrain >= 0
	for bit: TileSet.CellNeighbor in _ring:
		var is_used := data.is_valid_terrain_peering_bit(bit)
		var terrain := data.get_terrain_peering_bit(bit) if is_used else -1
		is_painted = is_painted or terrain >= 0
		words.append(Layers.terrain_word(_layers.layers[0].tile_set, _terrain_set, terrain)
				if is_used else "")
	if not is_painted:
		return
	_has_open_side = _has_open_side or "none" in words
	var stack := _canvas.blank_stack()
	stack[0] = tile
	var fitting := {"sockets": _sockets(words), "weight": data.probability}
	_tiles.append(_add_stack(stack).merged(fitting))


static func _sockets(words: Array[String]) -> Array[String]:
	var sockets: Array[String] = []
	for corner in range(0, words.size(), 2):
		var parts := [words[corner], words[corner + 1], words[(corner + 2) % words.size()]]
		sockets.append(" ".join(parts.filter(func(word: String) -> bool: return word != "")))
	return sockets


# It weighs as much as all the others together, or there would be hardly any open space.
func _add_empty() -> void:
	var socket: String = _tiles[0].sockets[0]
	var words := socket.split(" ")
	words.fill("none")
	var sockets: Array[String] = []
	sockets.resize(_ring.size() >> 1)
	sockets.fill(" ".join(words))
	var weight := 0.0
	for tile in _tiles:
		weight += tile.weight
	_tiles.append(_add_stack(_canvas.blank_stack()).merged({"sockets": sockets, "weight": weight}))


func model() -> Dictionary:
	return {"grid": _canvas.grid, "tiles": _tiles}
