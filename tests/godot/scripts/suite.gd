extends SceneTree
## Runs the methods whose names start with "test_", each in an empty scene.

const TILES := preload("res://tiles.tres")
const HOUSE := Vector2i(4, 2)

var scene: Node2D


func _init() -> void:
	_run.call_deferred()


func _run() -> void:
	for method in get_method_list():
		var title: String = method.name
		if title.begins_with("test_"):
			scene = add(Node2D.new(), root)
			await call(title)
			await process_frame
			scene.free()
	print("passed")
	quit()


func check(holds: Variant, about: Variant = "") -> void:
	if not holds:
		push_error("a check failed: %s" % [about])


func same(found: Variant, expected: Variant, about: Variant = "") -> void:
	check(found == expected, "%s: %s is not %s" % [about, found, expected])


func add(node: Node, parent: Node = scene) -> Variant:
	parent.add_child(node)
	return node


func new_layer(tile_set: TileSet = TILES) -> TileMapLayer:
	var layer: TileMapLayer = add(TileMapLayer.new())
	layer.tile_set = tile_set
	return layer


## A generator of the demo's roads, by their terrains.
func roads(area := Rect2i(-3, 2, 12, 10)) -> WeftGenerator:
	var generator: WeftGenerator = add(WeftGenerator.new())
	generator.layers = [new_layer()]
	generator.area = area
	generator.seed = 1
	return generator


## The demo's generator: two layers from a sample, connected, with a start and a goal.
func village() -> WeftGenerator:
	var level: Node = preload("res://level.tscn").instantiate()
	level.set_script(null)
	var generator: WeftGenerator = add(level).get_node("Generator")
	generator.seed = 1
	generator.resemble = false
	return generator


func tiles_at(layers: Array[TileMapLayer], cell: Vector2i) -> Array:
	return layers.map(func(layer: TileMapLayer) -> Array:
		return [layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)])


func contents(layers: Array[TileMapLayer], area: Rect2i) -> Dictionary:
	var all := {}
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			all[Vector2i(x, y)] = tiles_at(layers, Vector2i(x, y))
	return all


## The message and the cells of a failure.
func failure_of(generator: WeftGenerator) -> Array:
	var failure := []
	var note := func(message: String, cells: Array) -> void: failure.assign([message, cells])
	generator.failed.connect(note)
	check(not generator.generate(), "it should fail")
	generator.failed.disconnect(note)
	return failure
