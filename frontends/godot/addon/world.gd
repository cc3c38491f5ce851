@tool
class_name WeftWorld
extends WeftNode
## Paints an endless world around a node, a chunk at a time, and erases it where the node has left.
##
## A cell's tile depends only on the rules and the seed, so a place is the same each time that one
## returns. The world paints over whatever its layers have.

## A chunk's tiles are set. It starts at [param chunk] times [member chunk_size].
signal chunk_painted(chunk: Vector2i)
## A chunk's tiles are gone.
signal chunk_erased(chunk: Vector2i)

const Chunks := preload("jobs/chunks.gd")

## The [Node2D], or in a [GridMap] the [Node3D], around which the world is painted.
@export var follow: Node
## The side of a chunk, in cells.
@export_range(8, 128, 8) var chunk_size := 32
## How many chunks are painted on each side of the one that the node is in.
@export_range(0, 8) var radius := 2
## Calls [method start] when the game starts.
@export var start_on_ready := true

# The chunks that have tiles, and whether each is whole and of this world.
var _painted: Dictionary[Vector2i, bool] = {}
# Tells of the chunk that is under way, once it is finished.
var _report: Callable


func _ready() -> void:
	if start_on_ready and not Engine.is_editor_hint():
		# By then the nodes that come later in the scene are ready too.
		_start_unless_started.call_deferred()


## Reads the rules and begins to paint. After [method WeftNode.cancel] or a change, call it again.
func start() -> void:
	var chunks := Chunks.new()
	if not _equip(chunks):
		return
	chunks.side = chunk_size
	if chunks.canvas is Cubes:
		chunks.floors = floors
	chunks.plan(last_seed)
	# What an earlier world has painted is kept in mind, to be painted over or erased.
	for chunk in _painted:
		_painted[chunk] = false
	_report = Callable()
	_job = chunks
	set_process(true)


## Whether all the chunks within [member radius] are painted.
func is_settled() -> bool:
	var chunks := _job as Chunks
	return chunks and _can_stand(follow) and _missing_around(chunks.chunk_under(follow)).is_empty()


func _start_unless_started() -> void:
	if not _job and not error:
		start()


func _process(_delta: float) -> void:
	var chunks := _job as Chunks
	var deadline := Time.get_ticks_usec() / 1000.0 + frame_budget
	while chunks and _job == chunks and chunks.advance(deadline - Time.get_ticks_usec() / 1000.0):
		if chunks.error:
			cancel()
			_fail(chunks.error, [])
			return
		if _report:
			var report := _report
			_report = Callable()
			report.call()
			if not is_instance_valid(self):
				return
		elif Time.get_ticks_usec() / 1000.0 >= deadline or not _plan_next(chunks):
			break


# The nearest first.
func _missing_around(centre: Vector2i) -> Array[Vector2i]:
	var missing: Array[Vector2i] = []
	for y in range(centre.y - radius, centre.y + radius + 1):
		for x in range(centre.x - radius, centre.x + radius + 1):
			if not _painted.get(Vector2i(x, y), false):
				missing.append(Vector2i(x, y))
	missing.sort_custom(func(one: Vector2i, other: Vector2i) -> bool:
		return one.distance_squared_to(centre) < other.distance_squared_to(centre))
	return missing


# A chunk stays until it is two beyond the radius, so that pacing over a border repaints nothing.
# Erasing goes first, or a node that outruns the painting would leave ever more behind.
func _plan_next(chunks: Chunks) -> bool:
	if not _can_stand(follow):
		return false
	var centre := chunks.chunk_under(follow)
	for chunk in _painted:
		var away := (chunk - centre).abs()
		if maxi(away.x, away.y) > radius + int(_painted[chunk]):
			_painted[chunk] = false
			chunks.plan_erasing(chunk)
			_report = _note_erased.bind(chunk)
			return true
	var missing := _missing_around(centre)
	if missing:
		_painted[missing[0]] = false
		chunks.plan_painting(missing[0])
		_report = _note_painted.bind(missing[0])
	return not missing.is_empty()


func _note_painted(chunk: Vector2i) -> void:
	_painted[chunk] = true
	chunk_painted.emit(chunk)


func _note_erased(chunk: Vector2i) -> void:
	_painted.erase(chunk)
	chunk_erased.emit(chunk)
