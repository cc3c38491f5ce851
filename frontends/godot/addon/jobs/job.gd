@tool
extends RefCounted
## Work in stages, of which each frame does a little.
##
## A stage is called until it returns true. What cannot be cut up, such as learning a sample, is
## done aside on a thread, and touches no node.

const Canvas := preload("../canvas/canvas.gd")
const Rules := preload("../rules/rules.gd")

# The layers draw in blocks of this size, so each is drawn once.
const BLOCK_SIDE := 16
const MEANINGS := {"connected": "Connected", "path": "Start and Goal", "paint": "what is painted"}

var solver := WeftSolver.new()
var canvas: Canvas
var rules: Rules
## What the inspector says.
var walkable: PackedStringArray
var blocked: PackedStringArray
var via: String
var is_connected_map: bool
var constraints: Array
var error := ""

var _stages: Array[Callable] = []
var _thread: Thread
var _is_blocking := false
var _is_cancelled := false
var _blocks: Array[Vector3i] = []


## Does all the work at once, on this thread.
func finish() -> void:
	_is_blocking = true
	while not advance(INF):
		pass


## Works for about that long, and returns whether there is no more to do.
func advance(milliseconds: float) -> bool:
	var deadline := Time.get_ticks_usec() + 1000 * milliseconds
	if _thread and _thread.is_alive():
		return false
	_join()
	if not canvas.is_alive():
		error = "a layer or its tiles went away while the map was being made"
	while _stages and not _thread and not error and not rules.error:
		if _stages[0].call():
			_stages.pop_front()
		if Time.get_ticks_usec() >= deadline:
			break
	if _thread:
		return false
	error = _in_inspector_terms(error if error else rules.error)
	return error != "" or _stages.is_empty()


## Stops the work. It returns once no thread uses the job.
func cancel() -> void:
	_is_cancelled = true
	solver.cancel()
	_join()
	_stages.clear()


func _join() -> void:
	if _thread:
		_thread.wait_to_finish()
		_thread = null


# A stage, once it is bound to its work.
func _aside(work: Callable) -> bool:
	if _is_blocking:
		work.call()
	else:
		_thread = Thread.new()
		_thread.start(work)
	return true


func _check(is_well: bool) -> bool:
	if not is_well:
		error = solver.error()
	return is_well


## The keys of a constraint that say what can be walked on.
func _way() -> Dictionary:
	var way := {"via": via} if via else {}
	var open: PackedStringArray = []
	var is_any_blocked := false
	for entry in rules.palette:
		if _has_any(entry, blocked):
			is_any_blocked = true
		elif walkable.is_empty() or _has_any(entry, walkable):
			open.append(str(entry.name))
	if is_any_blocked or walkable:
		# Without a match the words go to weft as they are, which names the nearest that it knows.
		way.tiles = open if is_any_blocked and open else walkable
	if way.is_empty() or "tiles" in way and not way.tiles:
		error = "nothing says where one can walk; set Walkable, Blocked or Via"
	return way


static func _has_any(entry: Dictionary, words: PackedStringArray) -> bool:
	for word in words:
		if word == entry.name or word in entry.tags:
			return true
	return false


## The constraints that the inspector asks for. Messages number them from the user's own.
func _inspector_constraints() -> Array:
	var all := constraints.duplicate()
	if is_connected_map:
		all.append(_way().merged({"type": "connected"}))
	return all


# weft gets what the inspector says as options, and names the constraints by their place there.
func _in_inspector_terms(message: String) -> String:
	for index in range(constraints.size(), constraints.size() + MEANINGS.size()):
		for kind: String in MEANINGS:
			var label := "options.constraints[%d]" % index
			message = message.replace("%s (%s)" % [label, kind], str(MEANINGS[kind]))
	return message.replace("options.constraints", "Constraints") \
			.replace("options.preferences", "Preferences").trim_prefix("rules.json: ")


## Plans to paint a box of points with [method _paint_block].
func _plan_blocks(low: Vector3i, size: Vector3i) -> void:
	for z in size.z:
		for y in range(-posmod(low.y, BLOCK_SIDE), size.y, BLOCK_SIDE):
			for x in range(-posmod(low.x, BLOCK_SIDE), size.x, BLOCK_SIDE):
				_blocks.append(Vector3i(x, y, z))
	_blocks.reverse()


## Paints the next block with palette indices, of which -1 leaves a cell alone.
func _paint_block(low: Vector3i, size: Vector3i, cells: PackedInt32Array,
		stacks: Array[Array]) -> bool:
	var block: Vector3i = _blocks.pop_back()
	for y in range(maxi(block.y, 0), mini(block.y + BLOCK_SIDE, size.y)):
		var first := (block.z * size.y + y) * size.x
		for x in range(maxi(block.x, 0), mini(block.x + BLOCK_SIDE, size.x)):
			if cells[first + x] >= 0:
				var point := low + Vector3i(x, y, block.z)
				canvas.write(point if canvas.is_plain else canvas.to_cell(point),
						stacks[cells[first + x]])
	if not _is_blocking:
		canvas.settle()
	return _blocks.is_empty()
