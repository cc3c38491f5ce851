extends "suite.gd"
## Maps obey their rules, as Godot itself sees neighbours, on every shape and layout.

const SHAPES: Array[TileSet.TileShape] = [
	TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE,
	TileSet.TILE_SHAPE_HEXAGON]

var bits: Array[TileSet.CellNeighbor]
var random := RandomNumberGenerator.new()


func every_tile_set() -> Array[TileSet]:
	var tile_sets: Array[TileSet] = []
	random.seed = 1
	bits.assign(range(16))
	for shape in SHAPES:
		for variant in 1 if shape == TileSet.TILE_SHAPE_SQUARE else 12:
			var tile_set := TileSet.new()
			tile_set.tile_shape = shape
			tile_set.tile_layout = (variant >> 1) as TileSet.TileLayout
			tile_set.tile_offset_axis = (variant & 1) as TileSet.TileOffsetAxis
			tile_set.tile_size = Vector2i(30, 17)
			var atlas := TileSetAtlasSource.new()
			atlas.texture = ImageTexture.create_from_image(
					Image.create_empty(16 * 64, 16, false, Image.FORMAT_L8))
			tile_set.add_source(atlas, 3)
			for x in 64:
				atlas.create_tile(Vector2i(x, 0))
			tile_sets.append(tile_set)
	return tile_sets


func random_area() -> Rect2i:
	return Rect2i(random.randi_range(-9, 9), random.randi_range(-9, 9), 6, 7)


# Each is a tile, a side, and the tile beyond that.
func pairs_in(layers: Array[TileMapLayer]) -> Dictionary:
	var pairs := {}
	for cell in layers[0].get_used_cells():
		var around := layers[0].get_surrounding_cells(cell)
		for side in around.size():
			if layers[0].get_cell_source_id(around[side]) >= 0:
				pairs[[tiles_at(layers, cell), side, tiles_at(layers, around[side])]] = true
	return pairs


func check_fills_its_area(generator: WeftGenerator) -> void:
	check(generator.generate(), generator.error)
	same(generator.layers[0].get_used_rect(), generator.area)
	same(generator.layers[0].get_used_cells().size(), generator.area.get_area())


# Stripes that repeat along both axes of the plane can be continued in only one way.
func paint_stripes(layer: TileMapLayer, area: Rect2i) -> void:
	var around := layer.get_surrounding_cells(Vector2i.ZERO)
	var origin := layer.map_to_local(Vector2i.ZERO)
	var to_steps := Transform2D(layer.map_to_local(around[0]) - origin,
			layer.map_to_local(around[1]) - origin, origin).affine_inverse()
	for cell: Vector2i in contents([], area):
		var steps := Vector2i((to_steps * layer.map_to_local(cell)).round())
		var number := posmod(steps.x + 3 * steps.y, 7)
		layer.set_cell(cell, 3, Vector2i(number >> 1, 0),
				TileSetAtlasSource.TRANSFORM_FLIP_H * (number & 1))


func test_a_sample_on_every_layout() -> void:
	for tile_set in every_tile_set():
		var generator := roads(random_area())
		generator.layers = [new_layer(null)]
		generator.samples = [new_layer(tile_set)]
		generator.resemble = random.randi() & 1
		generator.effort = 0.05
		paint_stripes(generator.samples[0], random_area().grow(2))
		check_fills_its_area(generator)
		check(pairs_in(generator.samples).has_all(pairs_in(generator.layers).keys()),
				[tile_set.tile_shape, tile_set.tile_layout, tile_set.tile_offset_axis])


func paint_terrains(tile_set: TileSet, mode: TileSet.TerrainMode) -> void:
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, mode)
	tile_set.add_terrain(0)
	tile_set.add_terrain(0)
	var atlas: TileSetAtlasSource = tile_set.get_source(3)
	for x in 64:
		var data := atlas.get_tile_data(Vector2i(x, 0), 0)
		data.terrain_set = 0
		var rest := x
		for bit in bits:
			if data.is_valid_terrain_peering_bit(bit):
				data.set_terrain_peering_bit(bit, rest & 1)
				rest >>= 1


# The sides and corners that cells share lie at one place, whichever cell it is measured from.
func place_of(layer: TileMapLayer, cell: Vector2i, bit: int) -> Vector2i:
	var half := Vector2(layer.tile_set.tile_size) / 2
	var way := Vector2.from_angle((bit >> 1) * TAU / 8).snapped(Vector2.ONE * 0.7).sign()
	var is_slanted := way.x != 0 and way.y != 0
	if layer.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		way /= 2 if is_slanted else 1
	elif layer.tile_set.tile_shape == TileSet.TILE_SHAPE_HEXAGON and is_slanted:
		var scale := Vector2(1, 0.5) if bit & 1 else Vector2(0.5, 0.75)
		way *= Vector2(scale.y, scale.x) if layer.tile_set.tile_offset_axis else scale
	return Vector2i(((layer.map_to_local(cell) + way * half) * 8).round())


func test_terrains_on_every_layout() -> void:
	for tile_set in every_tile_set():
		if tile_set.tile_shape == TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE:
			continue
		paint_terrains(tile_set, random.randi_range(1, 2) as TileSet.TerrainMode)
		var generator := roads(random_area())
		var layer := new_layer(tile_set)
		generator.layers = [layer]
		check_fills_its_area(generator)
		var terrains := {}
		var shared := 0
		for cell in layer.get_used_cells():
			var data := layer.get_cell_tile_data(cell)
			for bit in bits:
				if data.is_valid_terrain_peering_bit(bit):
					var terrain := data.get_terrain_peering_bit(bit)
					shared += int(place_of(layer, cell, bit) in terrains)
					same(terrains.get_or_add(place_of(layer, cell, bit), terrain), terrain)
		check(shared > 40, "the test finds the places that cells share")


func is_open(layers: Array[TileMapLayer], cell: Vector2i) -> bool:
	return layers[0].get_cell_source_id(cell) >= 0 and layers.all(func(layer: TileMapLayer) -> bool:
		var data := layer.get_cell_tile_data(cell)
		return not data or data.get_collision_polygons_count(0) == 0)


func test_a_village_of_two_layers_can_be_walked() -> void:
	var generator := village()
	var layers := generator.layers
	generator.constraints = [{"type": "count", "tiles": "house", "min": 3},
			{"type": "pin", "area": Rect2i(20, 9, 2, 1), "tiles": "kind=tree"}]
	check(generator.generate(), generator.error)
	check(pairs_in(generator.samples).has_all(pairs_in(layers).keys()))
	check(layers[1].get_used_cells_by_id(0, HOUSE).size() >= 3)
	same(layers[1].get_cell_tile_data(Vector2i(21, 9)).get_custom_data("kind"), "tree")
	var reached: Array[Vector2i] = [Vector2i(1, 1)]
	for cell in reached:
		for next in layers[0].get_surrounding_cells(cell):
			if next not in reached and is_open(layers, next):
				reached.append(next)
	same(reached.size(), layers[0].get_used_cells().filter(
			func(cell: Vector2i) -> bool: return is_open(layers, cell)).size())
	var walk := generator.get_walk()
	same([walk[0], walk[-1]], [Vector2i(1, 1), Vector2i(38, 22)])
	same(generator.get_walk_points()[0], Vector2(24, 24))


func test_a_model_brings_its_own_pictures() -> void:
	for title: String in ["roads", "island", "layers", "pipes"]:
		var generator := roads(Rect2i(0, 1, 40, 30))
		generator.layers = [new_layer(null)]
		generator.model = "res://examples/%s.json" % title
		check_fills_its_area(generator)
		check(generator.generate(), "its TileSet is used again")


func test_a_model_s_tiles_turn_by_their_flags() -> void:
	var tile_set: TileSet = TILES.duplicate(true)
	var atlas: TileSetAtlasSource = tile_set.get_source(0)
	atlas.get_tile_data(Vector2i(1, 0), 0).set_custom_data("kind", "flag")
	var flag := {"name": "flag", "sockets": ["a b", "x", "x", "x"], "rotate": true, "mirror": true}
	FileAccess.open("user://flag.json", FileAccess.WRITE).store_string(
			JSON.stringify({"tiles": [flag]}))
	var generator := roads(Rect2i(0, 0, 1, 1))
	var layer := new_layer(tile_set)
	generator.layers = [layer]
	generator.model = "user://flag.json"
	for pose in 8:
		var entry := {"name": "flag", "turns": pose >> 1, "mirrored": pose & 1 == 1}
		generator.constraints = [{"type": "paint", "palette": [[entry]], "cells": [[0]]}]
		check(generator.generate(), generator.error)
		var shown := Vector2(2, 1) if layer.is_cell_transposed(Vector2i.ZERO) else Vector2(1, 2)
		shown *= Vector2(-1 if layer.is_cell_flipped_h(Vector2i.ZERO) else 1,
				-1 if layer.is_cell_flipped_v(Vector2i.ZERO) else 1)
		same(shown, Vector2(-1 if pose & 1 else 1, 2).rotated((pose >> 1) * PI / 2).round(), entry)


func test_a_grid_map_learns_cubes() -> void:
	var generator: WeftGenerator = add(WeftGenerator.new())
	var sample: GridMap = add(GridMap.new())
	sample.mesh_library = MeshLibrary.new()
	for item in 3:
		sample.mesh_library.create_item(item)
		sample.mesh_library.set_item_name(item, ["floor", "post", "cap"][item])
	for cell: Vector2i in contents([], Rect2i(5, 5, 5, 5)):
		sample.set_cell_item(Vector3i(cell.x, 0, cell.y), 0)
	sample.set_cell_item(Vector3i(7, 1, 7), 1, 10)
	sample.set_cell_item(Vector3i(7, 2, 7), 2)
	var built: GridMap = add(GridMap.new())
	built.set_cell_item(Vector3i(2, 0, 6), 1, 10)
	generator.grid_map = built
	generator.grid_sample = sample
	generator.area = Rect2i(0, 4, 9, 8)
	generator.floors = Vector2i(-1, 3)
	generator.constraints = [{"type": "pin", "at": Vector3i(6, 1, 9), "tiles": "cap"}]
	check(generator.generate(), generator.error)
	same(built.get_used_cells_by_item(0).size(), 72)
	check(Vector3i(6, 0, 9) in built.get_used_cells_by_item(1))
	for post in built.get_used_cells_by_item(1):
		same(built.get_cell_item_orientation(post), 10)
		same(built.get_cell_item(post + Vector3i.UP), 2)
	generator.clear()
	same(built.get_used_cells(), [Vector3i(2, 0, 6)])
