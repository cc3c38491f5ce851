@tool
extends RefCounted
## What the editor does with one generator. Each change of the map is one step to undo.

signal changed

var generator: WeftGenerator
## Whether a drag in the 2D view sets the area to redo.
var is_selecting := false
var status := ""
var has_failed := false
var marks: Array = []

var _history: EditorUndoRedoManager
var _action := ""
var _before: Array[Array]
var _boxes: Node3D


func _init(edited: WeftGenerator, history: EditorUndoRedoManager) -> void:
	generator = edited
	_history = history
	generator.progress.connect(_on_progress)
	generator.done.connect(_on_done)
	generator.failed.connect(_on_failed)


func generate() -> void:
	_begin("Generate Map")
	generator.generate_async()


func redo_area() -> void:
	_begin("Redo Area")
	generator.redo_async(generator.redo_area)


func clear() -> void:
	_begin("Clear Generated Tiles")
	generator.clear()
	_commit()
	_show("")


func cancel() -> void:
	generator.cancel()
	_roll_back()
	_show("Cancelled.")


func _begin(action: String) -> void:
	generator.cancel()
	_roll_back()
	_action = action
	_before = _snapshot()
	_show("Working…")


# Each entry is an object, a property and its value.
func _snapshot() -> Array[Array]:
	var values: Array[Array] = [[generator, &"_records", generator.get(&"_records")]]
	for layer: Variant in generator.layers:
		if is_instance_valid(layer):
			values.append([layer, &"tile_set", layer.tile_set])
			values.append([layer, &"tile_map_data", layer.tile_map_data])
	if is_instance_valid(generator.grid_map):
		values.append([generator.grid_map, &"mesh_library", generator.grid_map.mesh_library])
		values.append([generator.grid_map, &"data", generator.grid_map.get(&"data")])
	return values


static func restore(values: Array[Array]) -> void:
	for entry in values:
		if not is_instance_valid(entry[0]):
			continue
		var object: Object = entry[0]
		var property: StringName = entry[1]
		# A GridMap adds its data to the cells that it has.
		if property == &"data":
			object.call(&"clear")
		object.set(property, entry[2])


func _roll_back() -> void:
	if _action:
		restore(_before)
	_action = ""


func _commit() -> void:
	var script: Script = get_script()
	_history.create_action(_action, UndoRedo.MERGE_DISABLE, generator)
	_history.add_do_method(script, &"restore", _snapshot())
	_history.add_undo_method(script, &"restore", _before)
	_history.commit_action(false)
	_action = ""


func _on_progress(share: float) -> void:
	_show("Working… %d%%" % roundi(100 * share))


func _on_done() -> void:
	if _action:
		_commit()
	_show("Made with seed %d." % generator.last_seed)


func _on_failed(message: String, cells: Array) -> void:
	_roll_back()
	_show(message, true, cells)


func _show(text: String, is_failure := false, cells := []) -> void:
	status = text
	has_failed = is_failure
	marks = cells
	_mark_cubes()
	changed.emit()


# The boxes have no owner, and so are not saved with the scene.
func _mark_cubes() -> void:
	if is_instance_valid(_boxes):
		_boxes.queue_free()
	var grid_map := generator.grid_map
	if not marks or not is_instance_valid(grid_map):
		return
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(1.0, 0.15, 0.2, 0.5)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.no_depth_test = true
	var mesh := BoxMesh.new()
	mesh.size = grid_map.cell_size
	mesh.material = material
	_boxes = Node3D.new()
	grid_map.add_child(_boxes, false, Node.INTERNAL_MODE_BACK)
	for cell: Vector3i in marks:
		var box := MeshInstance3D.new()
		box.mesh = mesh
		box.position = grid_map.map_to_local(cell)
		_boxes.add_child(box)
