@tool
extends EditorPlugin
## Gives a selected WeftGenerator its buttons, and shows its area and its failures in the 2D view.

const Session := preload("session.gd")
const Buttons := preload("buttons.gd")

const AREA_COLOR := Color(0.35, 0.7, 1.0)
const REDO_COLOR := Color(1.0, 0.8, 0.2)
const MARK_COLOR := Color(1.0, 0.15, 0.2)

var _buttons := Buttons.new(_session_for)
# A run goes on, and its failure is remembered, while other nodes are selected.
var _sessions: Dictionary[int, Session] = {}
var _edited: Session
var _anchor: Variant


func _enter_tree() -> void:
	add_inspector_plugin(_buttons)
	EditorInterface.get_inspector().property_edited.connect(update_overlays.unbind(1))


func _exit_tree() -> void:
	remove_inspector_plugin(_buttons)
	EditorInterface.get_inspector().property_edited.disconnect(update_overlays.unbind(1))


func _session_for(generator: WeftGenerator) -> Session:
	var id := generator.get_instance_id()
	if id not in _sessions:
		_sessions[id] = Session.new(generator, get_undo_redo())
		_sessions[id].changed.connect(update_overlays)
	return _sessions[id]


func _handles(object: Object) -> bool:
	return object is WeftGenerator


func _edit(object: Object) -> void:
	_edited = _session_for(object as WeftGenerator) if object else null
	update_overlays()


# The layer that cells are measured on, or null.
func _layer() -> TileMapLayer:
	if not _edited or not is_instance_valid(_edited.generator) or not _edited.generator.layers:
		return null
	var layer: Variant = _edited.generator.layers[0]
	return layer if is_instance_valid(layer) and layer.tile_set and layer.is_inside_tree() else null


func _to_view(layer: TileMapLayer) -> Transform2D:
	return layer.get_viewport_transform() * layer.get_global_transform()


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	var layer := _layer()
	var mouse := event as InputEventMouse
	if not layer or not mouse or not _edited.is_selecting:
		return false
	var button := event as InputEventMouseButton
	if button and button.button_index != MOUSE_BUTTON_LEFT:
		return false
	var cell := layer.local_to_map(_to_view(layer).affine_inverse() * mouse.position)
	if button and button.pressed:
		_anchor = cell
	if _anchor == null:
		return false
	var first: Vector2i = _anchor
	_edited.generator.redo_area = Rect2i(first.min(cell), (cell - first).abs() + Vector2i.ONE)
	if button and not button.pressed:
		_anchor = null
	update_overlays()
	return true


func _forward_canvas_draw_over_viewport(overlay: Control) -> void:
	var layer := _layer()
	if not layer:
		return
	_draw_outline(overlay, layer, _edited.generator.area, AREA_COLOR)
	_draw_outline(overlay, layer, _edited.generator.redo_area, REDO_COLOR)
	var tile := _to_view(layer).basis_xform(Vector2(layer.tile_set.tile_size))
	var radius := maxf(tile.length() / 3, 6)
	for cell: Variant in _edited.marks:
		if cell is Vector2i:
			var at: Vector2i = cell
			var centre := _to_view(layer) * layer.map_to_local(at)
			overlay.draw_circle(centre, radius, Color(MARK_COLOR, 0.35))
			overlay.draw_circle(centre, radius, MARK_COLOR, false, 2)


# The hull of the corner cells is the outline on squares and diamonds, and near it on the rest.
func _draw_outline(overlay: Control, layer: TileMapLayer, cells: Rect2i, color: Color) -> void:
	if not cells.has_area():
		return
	var half := Vector2(layer.tile_set.tile_size) / 2
	var tips: Array[Vector2] = [half, -half, half * Vector2(1, -1), half * Vector2(-1, 1)]
	if layer.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		tips = [Vector2(half.x, 0), Vector2(-half.x, 0), Vector2(0, half.y), Vector2(0, -half.y)]
	var points: PackedVector2Array = []
	for x: int in [cells.position.x, cells.end.x - 1]:
		for y: int in [cells.position.y, cells.end.y - 1]:
			for tip in tips:
				points.append(_to_view(layer) * (layer.map_to_local(Vector2i(x, y)) + tip))
	overlay.draw_polyline(Geometry2D.convex_hull(points), color, 2)
