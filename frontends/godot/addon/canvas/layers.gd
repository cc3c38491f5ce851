@tool
extends "canvas.gd"
## TileMapLayers that lie over each other, of any shape and layout.

const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE
const TURNED: Array[int] = [0, TRANSPOSE | FLIP_H, FLIP_H | FLIP_V, TRANSPOSE | FLIP_V]
const MIRRORED: Array[int] = [FLIP_H, TRANSPOSE | FLIP_H | FLIP_V, FLIP_V, TRANSPOSE]

var layers: Array[TileMapLayer]

# From steps east and south, or along two sides of a hexagon, to the layers' own space.
var _lattice: Transform2D
# Of hexagons: the axis along which every other line is shifted. Otherwise -1.
var _shifted := -1


func _init(nodes: Array[TileMapLayer]) -> void:
	layers = nodes.duplicate()
	layer_count = layers.size()
	var tile_set := layers[0].tile_set
	if tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE:
		return
	var steps: Array[TileSet.CellNeighbor] = [
		TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE]
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		is_plain = tile_set.tile_layout == TileSet.TILE_LAYOUT_DIAMOND_DOWN
	else:
		steps = _take_hexagons(tile_set)
	var origin := layers[0].map_to_local(Vector2i.ZERO)
	_lattice = Transform2D(_beside(steps[0]) - origin, _beside(steps[1]) - origin, origin)


# Half-offset squares have the same neighbours as hexagons. Returns the steps of the lattice.
func _take_hexagons(tile_set: TileSet) -> Array[TileSet.CellNeighbor]:
	stagger = int(tile_set.tile_layout == TileSet.TILE_LAYOUT_STACKED_OFFSET)
	is_plain = stagger == 1 or tile_set.tile_layout == TileSet.TILE_LAYOUT_STACKED
	if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL:
		grid = "hex-pointy"
		_shifted = Vector2i.AXIS_X
		return [TileSet.CELL_NEIGHBOR_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE]
	grid = "hex-flat"
	_shifted = Vector2i.AXIS_Y
	return [TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_SIDE]


func _beside(side: TileSet.CellNeighbor) -> Vector2:
	return layers[0].map_to_local(layers[0].get_neighbor_cell(Vector2i.ZERO, side))


# Every second line of hexagons starts one step further back along the lattice.
func _shear(steps: Vector2i, direction: int) -> Vector2i:
	if _shifted >= 0:
		steps[_shifted] += direction * floori((steps[1 - _shifted] + stagger) / 2.0)
	return steps


func to_point(cell: Vector3i) -> Vector3i:
	if is_plain:
		return cell
	var centre := layers[0].map_to_local(Vector2i(cell.x, cell.y))
	var point := _shear(Vector2i((_lattice.affine_inverse() * centre).round()), 1)
	return Vector3i(point.x, point.y, 0)


func to_cell(point: Vector3i) -> Vector3i:
	if is_plain:
		return point
	var cell := layers[0].local_to_map(_lattice * Vector2(_shear(Vector2i(point.x, point.y), -1)))
	return Vector3i(cell.x, cell.y, 0)


func is_alive() -> bool:
	for index in layer_count:
		if not is_instance_valid(layers[index]) or not layers[index].tile_set:
			return false
	return true


func used_box() -> Array[Vector3i]:
	var box := Rect2i()
	for layer in layers:
		var used := layer.get_used_rect()
		if used.has_area():
			box = box.merge(used) if box.has_area() else used
	return [Vector3i(box.position.x, box.position.y, 0), Vector3i(box.size.x, box.size.y, 1)]


func read(cell: Vector3i, layer: int) -> Vector4i:
	var node := layers[layer]
	var at := Vector2i(cell.x, cell.y)
	var source := node.get_cell_source_id(at)
	if source < 0:
		return BLANK
	var atlas := node.get_cell_atlas_coords(at)
	return Vector4i(source, atlas.x, atlas.y, node.get_cell_alternative_tile(at))


func write(cell: Vector3i, stack: Array) -> void:
	for layer in layer_count:
		var tile: Vector4i = stack[layer]
		layers[layer].set_cell(Vector2i(cell.x, cell.y), tile.x, Vector2i(tile.y, tile.z), tile.w)


func settle() -> void:
	for layer in layers:
		if layer.is_inside_tree():
			layer.update_internals()


func name_of(tile: Vector4i) -> String:
	return "%d/%d:%d/%d" % [tile.x, tile.y, tile.z, tile.w]


## Null for a scene, and for a tile that the TileSet lacks.
func data_of(tile: Vector4i, layer: int) -> TileData:
	var tile_set := layers[layer].tile_set
	var atlas := tile_set.get_source(tile.x) as TileSetAtlasSource \
			if tile_set.has_source(tile.x) else null
	var at := Vector2i(tile.y, tile.z)
	var alternative := tile.w & ~(FLIP_H | FLIP_V | TRANSPOSE)
	if atlas and atlas.has_tile(at) and atlas.has_alternative_tile(at, alternative):
		return atlas.get_tile_data(at, alternative)
	return null


func tags_of(tile: Vector4i, layer: int) -> PackedStringArray:
	var tile_set := layers[layer].tile_set
	var data := data_of(tile, layer)
	var tags: PackedStringArray = []
	if not data:
		return tags
	for index in tile_set.get_custom_data_layers_count():
		tags += _custom_tags(tile_set.get_custom_data_layer_name(index),
				data.get_custom_data_by_layer_id(index))
	if data.terrain_set >= 0 and data.terrain >= 0:
		tags.append(terrain_word(tile_set, data.terrain_set, data.terrain))
	for index in tile_set.get_physics_layers_count():
		if data.get_collision_polygons_count(index) > 0:
			tags.append("collision")
	for index in tile_set.get_navigation_layers_count():
		if data.get_navigation_polygon(index):
			tags.append("navigation")
	return tags


static func _custom_tags(key: String, value: Variant) -> PackedStringArray:
	match typeof(value):
		TYPE_BOOL:
			return [key] if value and key else []
		TYPE_INT, TYPE_FLOAT:
			return ["%s=%s" % [key, value]]
		TYPE_STRING, TYPE_STRING_NAME:
			return [value, "%s=%s" % [key, value]] if value else []
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY:
			var tags: PackedStringArray = []
			for item: Variant in value:
				tags += _custom_tags(key, item)
			return tags
	return []


## A terrain's name as one word, which is how a socket needs it.
static func terrain_word(tile_set: TileSet, terrain_set: int, terrain: int) -> String:
	if terrain < 0:
		return "none"
	var word := tile_set.get_terrain_name(terrain_set, terrain).strip_edges().replace(" ", "_")
	for earlier in terrain:
		if word == tile_set.get_terrain_name(terrain_set, earlier).strip_edges().replace(" ", "_"):
			return "%s%d" % [word, terrain]
	return word if word else "terrain%d" % terrain


func tiles_of(layer: int) -> Array[Vector4i]:
	var tile_set := layers[layer].tile_set
	var tiles: Array[Vector4i] = []
	for index in tile_set.get_source_count():
		var id := tile_set.get_source_id(index)
		var source := tile_set.get_source(id)
		for number in source.get_tiles_count():
			var at := source.get_tile_id(number)
			for other in source.get_alternative_tiles_count(at):
				tiles.append(Vector4i(id, at.x, at.y, source.get_alternative_tile_id(at, other)))
	return tiles


func posed(tile: Vector4i, turns: int, mirrored: bool) -> Vector4i:
	var shape := layers[0].tile_set.tile_shape
	if (turns > 0 or mirrored) and shape != TileSet.TILE_SHAPE_SQUARE:
		return BLANK
	tile.w |= MIRRORED[turns] if mirrored else TURNED[turns]
	return tile


func find_layer(name: String) -> int:
	return layers.find_custom(func(layer: TileMapLayer) -> bool: return layer.name == name)


func cell_under(node: Node) -> Vector3i:
	var marker := node as Node2D
	var cell := layers[0].local_to_map(layers[0].to_local(marker.global_position))
	return Vector3i(cell.x, cell.y, 0)


func position_of(cell: Vector3i) -> Variant:
	return layers[0].to_global(layers[0].map_to_local(Vector2i(cell.x, cell.y)))


func coordinates_of(cell: Vector3i) -> Variant:
	return Vector2i(cell.x, cell.y)
