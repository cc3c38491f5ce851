@tool
extends EditorPlugin
## Presses the inspector's buttons in the demo's level, and undoes what they did.

var generator: WeftGenerator


func _enter_tree() -> void:
	_run.call_deferred()


func check(holds: bool, about: String) -> void:
	if not holds:
		push_error("a check failed: " + about)


func shown(type: String, text: String) -> Control:
	for control: Control in EditorInterface.get_inspector().find_children("*", type, true, false):
		if text in str(control.get(&"text")):
			return control
	return null


func press(text: String) -> Array:
	shown("Button", text).emit_signal(&"pressed")
	while generator.is_running():
		await get_tree().process_frame
	await get_tree().process_frame
	return tiles()


func tiles() -> Array:
	return generator.layers.map(func(layer: TileMapLayer) -> Dictionary:
		var all := {}
		for cell in layer.get_used_cells():
			all[cell] = layer.get_cell_atlas_coords(cell)
		return all)


func _run() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	while not generator or not shown("Button", "Generate"):
		EditorInterface.open_scene_from_path("res://level.tscn")
		await get_tree().create_timer(0.2).timeout
		generator = EditorInterface.get_edited_scene_root().get_node("Generator")
		EditorInterface.edit_node(generator)
	generator.seed = 1
	generator.resemble = false
	generator.redo_area = Rect2i(5, 5, 20, 12)
	var steps := [tiles(), await press("Generate"), await press("Redo Area"), await press("Clear")]
	check(steps[0] != steps[1] and steps[1] != steps[2] and steps[3] == steps[0], "each works")
	var history := get_undo_redo().get_history_undo_redo(
			get_undo_redo().get_object_history_id(generator))
	for step: int in [2, 1, 0]:
		history.undo()
		check(tiles() == steps[step], "undo")
	history.redo()
	check(tiles() == steps[1], "redo")
	generator.seed = 2
	check(await press("Generate") != steps[1], "what is redone still counts as generated")
	generator.layers[1].set_cell(Vector2i(1, 1), 0, Vector2i(4, 2))
	check(tiles() == await press("Generate"), "a failure changes nothing")
	check(shown("Label", "Start and Goal") != null, "a failure says why")
	print("passed")
	get_tree().quit()
