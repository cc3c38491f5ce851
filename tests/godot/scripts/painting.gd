extends "suite.gd"
## What the designer has painted stays, and a failure says why and where.

const CROSSING := Vector2i(15, 0)
const GRASS := Vector2i(0, 0)


func test_a_seed_gives_one_map_and_another_replaces_it() -> void:
	var generator := roads()
	var maps := []
	for number: int in [1, 2, 1, -1]:
		generator.seed = number
		generator.generate()
		maps.append(contents(generator.layers, generator.area))
	same([maps[0] == maps[1], maps[0] == maps[2], maps[0] == maps[3]], [false, true, false])
	generator.seed = generator.last_seed
	generator.generate()
	same(contents(generator.layers, generator.area), maps[3])


func test_painted_tiles_outlast_generating_saving_and_clearing() -> void:
	var generator := village()
	generator.layers[1].set_cell(Vector2i(9, 9), 0, HOUSE)
	generator.layers[1].set_cell(Vector2i(-5, 0), 0, HOUSE)
	generator.generate()
	var packed := PackedScene.new()
	packed.pack(generator.get_parent())
	ResourceSaver.save(packed, "user://saved.tscn")
	var saved: PackedScene = load("user://saved.tscn")
	generator = add(saved.instantiate()).get_node("Generator")
	var before := contents(generator.layers, generator.area)
	generator.seed = 2
	check(generator.generate(), generator.error)
	check(contents(generator.layers, generator.area) != before)
	generator.clear()
	same(generator.layers[0].get_used_cells(), [])
	same(generator.layers[1].get_used_cells().size(), 2)
	same(generator.layers[1].get_cell_atlas_coords(Vector2i(9, 9)), HOUSE)


func test_redoing_changes_its_part_alone_and_differently_each_time() -> void:
	var generator := village()
	var part := Rect2i(10, 5, 14, 12)
	generator.generate()
	for _round in 2:
		var before := contents(generator.layers, generator.area)
		check(generator.redo(part), generator.error)
		var after := contents(generator.layers, generator.area)
		var changed := before.keys().filter(
				func(cell: Vector2i) -> bool: return before[cell] != after[cell])
		check(changed and changed.all(part.has_point), changed)
	generator.clear()
	same(generator.layers[0].get_used_cells(), [])


func test_a_clash_names_and_marks_its_cells_and_changes_nothing() -> void:
	var generator := roads()
	generator.layers[0].set_cell(Vector2i(-1, 5), 0, CROSSING)
	generator.layers[0].set_cell(Vector2i(0, 5), 0, GRASS)
	var failure := failure_of(generator)
	check("what is painted" in failure[0] and "(-1, 5)" in failure[0], failure)
	check(Vector2i(-1, 5) in failure[1] and Vector2i(0, 5) in failure[1], failure)
	same(generator.layers[0].get_used_cells().size(), 2)


func test_a_tile_that_the_rules_lack_is_marked() -> void:
	var generator := roads()
	generator.layers[0].set_cell(Vector2i(4, 4), 0, HOUSE)
	same(failure_of(generator)[1], [Vector2i(4, 4)])


func test_mistakes_are_named() -> void:
	var mistakes := {
		"nothing to fill": {"layers": [] as Array[TileMapLayer]},
		"is empty": {"samples": [null] as Array[TileMapLayer]},
		"nothing is painted": {"samples": [new_layer()] as Array[TileMapLayer]},
		"no TileSet": {"layers": [new_layer(null)] as Array[TileMapLayer]},
		"terrain of set 7": {"terrain_set": 7},
		"no such file": {"model": "res://absent.json"},
		"not a JSON model": {"model": "res://level.gd"},
		"nothing shows": {"model": "res://examples/roads.json"},
		"a width and a height": {"area": Rect2i(0, 0, -4, 4)},
		"at most": {"area": Rect2i(0, 0, 100000, 100000)},
		"must both be set": {"start": scene},
		"outside the area": {"start": scene, "goal": scene},
		"where one can walk": {"connected": true},
		'did you mean "road"': {"connected": true, "walkable": ["raod"]},
		"Constraints[0]": {"constraints": [{"type": "pni"}] as Array[Dictionary]},
		"needs a Grid Sample": {"grid_map": add(GridMap.new())},
	}
	for words: String in mistakes:
		var generator := roads()
		for property: String in mistakes[words]:
			generator.set(property, mistakes[words][property])
		var failure := failure_of(generator)
		check(failure and words in failure[0], [words, failure])
