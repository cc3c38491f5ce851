@tool
class_name WeftGenerator
extends WeftNode
## Fills an area of some [TileMapLayer]s, or of a [GridMap], with a map that obeys its rules.
##
## Tiles that are painted there by hand stay, and the map is made to fit them.
## [codeblock]
## generator.generate_async()
## await generator.done
## $Line.points = generator.get_walk_points()
## [/codeblock]

## Tells how far the search is, from 0 to 1.
signal progress(share: float)
## The map is made, and all its tiles are set.
signal done

const Frame := preload("canvas/frame.gd")
const Level := preload("jobs/level.gd")
const MOST_CELLS := 1 << 26

## The cells to fill. In a [GridMap] its x and y are x and z.
@export var area := Rect2i(0, 0, 32, 24)
## Improves the map until it has the sample's mix of patterns. That takes longer.
@export var resemble := false
## With a [member goal]: there is a walk from the cell in which this node stands.
@export var start: Node
## The node to whose cell the walk leads.
@export var goal: Node
## The part of the area that the editor's Redo Area makes again.
@export var redo_area := Rect2i()

@export_group("Running")
## Calls [method generate_async] when the game starts.
@export var generate_on_ready := false
## Searches on a thread. Otherwise each frame searches within [member WeftNode.frame_budget].
@export var use_thread := true
## The search gives up after this long. With 0 it has a limit that grows with the area.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var time_limit := 0.0
## How long [member resemble] and [member preferences] improve a map.
@export_range(0.05, 10, 0.05) var effort := 1.0
## What makes one valid map better than another, spelt as in a weft model.
@export var preferences: Array[Dictionary] = []

# What was generated, to tell it from what the designer paints. It is saved with the scene.
@export_storage var _records: Array[Dictionary] = []

var _made: Level
var _redo_count := 0
var _told := -1.0
var _is_due := false
var _due_part: Variant


func _ready() -> void:
	if generate_on_ready and not Engine.is_editor_hint():
		generate_async()


## Makes the map at once, and returns whether it could. [member WeftNode.error] says why not.
func generate() -> bool:
	return _begin(null) and _finish()


## Makes the map over the next frames, and then emits [signal done] or [signal WeftNode.failed].
func generate_async() -> void:
	_begin_later(null)


## Makes a part of the area anew at once, and keeps the rest. Each call gives another result.
func redo(part: Rect2i) -> bool:
	return _begin(part) and _finish()


## The same over the next frames.
func redo_async(part: Rect2i) -> void:
	_begin_later(part)


## Whether a map is being made over frames.
func is_running() -> bool:
	return _job != null or _is_due


func cancel() -> void:
	_is_due = false
	super()


## Erases the generated tiles, and leaves those that were painted by hand.
func clear() -> void:
	cancel()
	if not _records or _find_fault() or _lend_tiles():
		return
	var canvas := _canvas()
	for record in _records:
		var low: Vector3i = record.low
		var size: Vector3i = record.size
		for z in size.z:
			for y in size.y:
				for x in size.x:
					_erase(canvas, low + Vector3i(x, y, z))
	_records = []
	_made = null


## The cells of a walk through the latest map, as [Vector2i] or [Vector3i]. The model's own paths
## come first, then those in [member WeftNode.constraints], and last the one from start to goal.
func get_walk(index := -1) -> Array:
	return _walk_cells(index).map(_made.canvas.coordinates_of) if _made else []


## The centres of those cells, in global coordinates.
func get_walk_points(index := -1) -> PackedVector2Array:
	return _walk_cells(index).map(_made.canvas.position_of) if _made else []


## The same in a [GridMap].
func get_walk_points_3d(index := -1) -> PackedVector3Array:
	return _walk_cells(index).map(_made.canvas.position_of) if _made else []


## Writes the latest map and its rules as two JSON files, for [code]weft verify[/code] and the other
## commands.
func save_json(model_path: String, map_path: String) -> Error:
	if not _made:
		return ERR_UNCONFIGURED
	for each: Array in [[model_path, _made.solver.pack()], [map_path, _made.solver.write_json()]]:
		var file := FileAccess.open(str(each[0]), FileAccess.WRITE)
		if not file:
			return FileAccess.get_open_error()
		if not each[1] or not file.store_string(str(each[1])):
			return FAILED
	return OK


func _walk_cells(index: int) -> Array:
	var count := _made.walks.size()
	return _made.walks[index] if index >= -count and index < count else []


func _erase(canvas: Canvas, point: Vector3i) -> void:
	var cell := canvas.to_cell(point)
	var stack := canvas.blank_stack()
	for layer in stack.size():
		var tile := canvas.read(cell, layer)
		if not Level.Painted.is_generated(_records, point, layer, tile):
			stack[layer] = tile
	canvas.write(cell, stack)


func _frame_of(canvas: Canvas, part: Rect2i) -> Frame:
	var heights := floors if canvas is Cubes else Vector2i(0, 1)
	return Frame.new(canvas, Vector3i(part.position.x, part.position.y, heights.x),
			Vector3i(part.size.x, part.size.y, heights.y))


# Turns Godot's coordinates in a constraint into weft's.
func _localised(value: Variant, level: Level) -> Variant:
	match typeof(value):
		TYPE_DICTIONARY:
			var copy := {}
			for key: Variant in value:
				copy[key] = _localised(value[key], level)
			return copy
		TYPE_ARRAY:
			var items: Array = value
			return items.map(_localised.bind(level))
		TYPE_VECTOR2I:
			var cell: Vector2i = value
			return level.frame.numbers_of(Vector3i(cell.x, cell.y, level.frame.low.z))
		TYPE_VECTOR3I:
			var cell: Vector3i = value
			return level.frame.numbers_of(Cubes.swapped(cell))
		TYPE_RECT2I:
			var part: Rect2i = value
			var box := _frame_of(level.canvas, part)
			return box.listed(box.low - level.frame.low) + box.listed(box.size)
	return value


# Returns what is wrong with the markers, or nothing.
func _place_ends(level: Level) -> String:
	if not is_instance_valid(start) and not is_instance_valid(goal):
		return ""
	if not _can_stand(start) or not _can_stand(goal):
		return "Start and Goal must both be set, to a Node2D or in a GridMap to a Node3D"
	for node: Node in [start, goal]:
		var cell := level.canvas.cell_under(node)
		if not level.frame.has(cell):
			return '"%s" stands at %s, outside the area' % [
					node.name, level.canvas.coordinates_of(cell)]
		level.ends.append(level.frame.numbers_of(cell))
	return ""


func _area_fault(part: Variant) -> String:
	if not area.has_area():
		return "the area must have a width and a height"
	if area.size.x * area.size.y * (floors.y if is_instance_valid(grid_map) else 1) > MOST_CELLS:
		return "the area can have at most %d cells" % MOST_CELLS
	if part is Rect2i:
		var redone: Rect2i = part
		if not redone.has_area() or not area.intersects(redone):
			return "the part to redo has no cell of the area"
	return ""


# [param part] is the Rect2i to redo, or null.
func _begin(part: Variant) -> bool:
	var level := Level.new()
	if not _equip(level):
		return false
	level.frame = _frame_of(level.canvas, area)
	var fault := _area_fault(part)
	fault = fault if fault else _place_ends(level)
	if fault:
		_fail(fault, [])
		return false
	level.constraints = _localised(constraints, level)
	level.preferences = _localised(preferences, level)
	# In a small part the closest resemblance would be the same each time.
	level.resembles = resemble and part == null
	var redone: Frame = null
	if part is Rect2i:
		var rect: Rect2i = part
		redone = _frame_of(level.canvas, rect)
		_redo_count += 1
	# Scenes that are made from one file share its array.
	_records = _records.duplicate()
	level.plan(last_seed + (_redo_count if redone else 0),
			{"time_limit": time_limit, "effort": effort}, use_thread, _records, redone)
	_job = level
	_told = -1
	set_process(true)
	return true


# The work begins with the next frame, so that a caller can await any signal.
func _begin_later(part: Variant) -> void:
	cancel()
	_is_due = true
	_due_part = part
	set_process(true)


func _finish() -> bool:
	_job.finish()
	return _conclude()


func _conclude() -> bool:
	var level := _job as Level
	cancel()
	if level.error:
		_fail(level.error, level.marks.map(level.canvas.coordinates_of))
		return false
	_made = level
	done.emit()
	return true


func _process(_delta: float) -> void:
	var began := Time.get_ticks_usec()
	if _is_due and not _begin(_due_part):
		return
	var level := _job as Level
	if not level:
		set_process(false)
		return
	var is_over := level.advance(frame_budget - (Time.get_ticks_usec() - began) / 1000.0)
	if level.progress > _told:
		_told = level.progress
		progress.emit(_told)
	# A listener may have cancelled the run, begun another, or even freed the node.
	if is_over and is_instance_valid(self) and _job == level:
		_conclude()
