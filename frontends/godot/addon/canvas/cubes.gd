@tool
extends "canvas.gd"
## A GridMap. Its y runs up, which is z to weft.

var grid_map: GridMap


func _init(node: GridMap) -> void:
	grid_map = node
	grid = "cube"


## Turns a GridMap's coordinates into a cell, and back.
static func swapped(at: Vector3i) -> Vector3i:
	return Vector3i(at.x, at.z, at.y)


func is_alive() -> bool:
	return is_instance_valid(grid_map) and grid_map.mesh_library != null


func used_box() -> Array[Vector3i]:
	var used := grid_map.get_used_cells()
	if used.is_empty():
		return [Vector3i.ZERO, Vector3i.ZERO]
	var low := used[0]
	var high := used[0]
	for at in used:
		low = low.min(at)
		high = high.max(at)
	return [swapped(low), swapped(high - low) + Vector3i.ONE]


func read(cell: Vector3i, _layer: int) -> Vector4i:
	var item := grid_map.get_cell_item(swapped(cell))
	if item == GridMap.INVALID_CELL_ITEM:
		return BLANK
	return Vector4i(item, 0, 0, grid_map.get_cell_item_orientation(swapped(cell)))


func write(cell: Vector3i, stack: Array) -> void:
	var tile: Vector4i = stack[0]
	grid_map.set_cell_item(swapped(cell), tile.x, maxi(tile.w, 0))


func name_of(tile: Vector4i) -> String:
	return "%d/%d" % [tile.x, tile.w]


func tags_of(tile: Vector4i, _layer: int) -> PackedStringArray:
	var library := grid_map.mesh_library
	var tags: PackedStringArray = []
	if tile.x not in library.get_item_list():
		return tags
	if library.get_item_name(tile.x):
		tags.append(library.get_item_name(tile.x))
	if library.get_item_shapes(tile.x):
		tags.append("collision")
	if library.get_item_navigation_mesh(tile.x):
		tags.append("navigation")
	return tags


func tiles_of(_layer: int) -> Array[Vector4i]:
	var tiles: Array[Vector4i] = []
	for item in grid_map.mesh_library.get_item_list():
		tiles.append(Vector4i(item, 0, 0, 0))
	return tiles


func posed(tile: Vector4i, turns: int, mirrored: bool) -> Vector4i:
	tile.w = grid_map.get_orthogonal_index_from_basis(Basis(Vector3.UP, -turns * PI / 2))
	return BLANK if mirrored else tile


func cell_under(node: Node) -> Vector3i:
	var marker := node as Node3D
	return swapped(grid_map.local_to_map(grid_map.to_local(marker.global_position)))


func position_of(cell: Vector3i) -> Variant:
	return grid_map.to_global(grid_map.map_to_local(swapped(cell)))


func coordinates_of(cell: Vector3i) -> Variant:
	return swapped(cell)
