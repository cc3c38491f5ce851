@tool
class_name WeftNode
extends Node
## What [WeftGenerator] and [WeftWorld] share: the layers to fill, and the rules to fill them by.
##
## The rules come from [member model] if there is one, else from [member samples], and else from the
## terrains of the first layer's [TileSet].
## [br][br]
## A tile's [i]tags[/i] are its terrain, the texts in its custom data, the names of its custom data
## that are true, [code]name=value[/code] for numbers, and [code]collision[/code] and
## [code]navigation[/code] if it has those. A mesh of a [GridMap] is tagged with its name.

## No map could be made. [param cells] are those to look at, as [Vector2i] or [Vector3i].
signal failed(message: String, cells: Array)

const Canvas := preload("canvas/canvas.gd")
const Cubes := preload("canvas/cubes.gd")
const Layers := preload("canvas/layers.gd")
const Job := preload("jobs/job.gd")
const ModelFile := preload("rules/model_file.gd")
const Sample := preload("rules/sample.gd")
const Terrains := preload("rules/terrains.gd")

## The layers to fill, from the lowest. One without a [TileSet] gets the sample's or the model's.
@export var layers: Array[TileMapLayer] = []
## The same seed gives the same map. With -1, each map gets a new one.
@warning_ignore("shadowed_global_identifier")
@export var seed := -1
## How many milliseconds of each frame the work may take.
@export_range(0.5, 50, 0.5, "suffix:ms") var frame_budget := 4.0

@export_group("Rules")
## What to learn from: a painted layer for each of [member layers].
@export var samples: Array[TileMapLayer] = []
## Every square of this many cells a side occurs in the sample. With 1 only neighbours count, as
## they always do on hexagons.
@export_range(1, 5) var pattern_size := 2
## Whether the map may have blank cells, where the sample or the terrains have them.
@export var allow_empty := true
## The terrain set to use, if there is neither a sample nor a model.
@export_range(0, 16, 1, "or_greater") var terrain_set := 0
## A weft model. Each of its tiles is shown by the tile that has its name as a tag.
@export_file("*.json") var model := ""

@export_group("Walking")
## Every walkable cell can be reached from every other.
@export var connected := false
## A cell is walkable if it has one of these tags. With none, all are.
@export var walkable: PackedStringArray = []
## But not if it has one of these.
@export var blocked: PackedStringArray = ["collision"]
## If set, one walks only across the sides that have this terrain or socket, as along a road.
@export var via := ""

@export_group("Cubes")
## The [GridMap] to fill, in place of [member layers].
@export var grid_map: GridMap
## What to learn from, in place of [member samples].
@export var grid_sample: GridMap
## The height of the lowest floor to fill, and how many floors.
@export var floors := Vector2i(0, 4)

@export_group("More")
## Further constraints, spelt as in a weft model. A [Vector2i], [Vector3i] or [Rect2i] in them is in
## the layers' own coordinates.
@export var constraints: Array[Dictionary] = []

## The seed of the latest map.
var last_seed := -1
## Why the latest attempt failed, or nothing.
var error := ""

var _job: Job


## Stops the work that is under way. No signal follows.
func cancel() -> void:
	if _job:
		_job.cancel()
	_job = null
	set_process(false)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _job:
		_job.cancel()


func _get_configuration_warnings() -> PackedStringArray:
	var fault := _find_fault()
	return [fault] if fault else []


func _find_fault() -> String:
	if is_instance_valid(grid_map):
		if not is_instance_valid(grid_sample) and not model:
			return "a GridMap needs a Grid Sample or a Model"
		if grid_sample == grid_map:
			return "the sample must be another GridMap than the one to fill"
		return "" if floors.y > 0 else "Floors must have a count of 1 or more"
	if layers.is_empty():
		return "there is nothing to fill; add a TileMapLayer to Layers, or set a Grid Map"
	for layer: Variant in layers + samples:
		if not is_instance_valid(layer):
			return "an entry of Layers or Samples is empty"
		if (layers + samples).count(layer) > 1:
			return "a layer can be in Layers or Samples only once"
	if samples and not model and samples.size() != layers.size():
		return "Samples must have one layer for each of Layers"
	return ""


# Returns what is still missing, or nothing.
func _lend_tiles() -> String:
	if is_instance_valid(grid_map):
		if not grid_map.mesh_library and is_instance_valid(grid_sample):
			grid_map.mesh_library = grid_sample.mesh_library
		return "" if grid_map.mesh_library else "the GridMap has no MeshLibrary"
	if model and not layers[0].tile_set:
		var rules := ModelFile.new(null, model)
		rules.prepare()
		layers[0].tile_set = rules.make_tile_set()
		if rules.error:
			return rules.error
	for index in layers.size():
		var lender := layers[0] if model or not samples else samples[index]
		if not layers[index].tile_set:
			layers[index].tile_set = lender.tile_set
		if not lender.tile_set:
			return 'the layer "%s" has no TileSet' % lender.name
	return ""


func _canvas() -> Canvas:
	if is_instance_valid(grid_map):
		return Cubes.new(grid_map)
	# Terrains are of one layer, and the others are left alone.
	return Layers.new(layers if model or samples else layers.slice(0, 1))


func _rules_for(canvas: Canvas) -> Job.Rules:
	if model:
		return ModelFile.new(canvas, model)
	if canvas is Cubes:
		return Sample.new(canvas, Cubes.new(grid_sample), pattern_size, allow_empty)
	if samples:
		return Sample.new(canvas, Layers.new(samples), pattern_size, allow_empty)
	return Terrains.new(canvas as Layers, terrain_set, allow_empty)


# Gives a job the layers and the rules. Returns false, having failed, if something is missing.
func _equip(job: Job) -> bool:
	cancel()
	error = _find_fault()
	error = error if error else _lend_tiles()
	if error:
		_fail(error, [])
		return false
	job.canvas = _canvas()
	job.rules = _rules_for(job.canvas)
	job.walkable = walkable.duplicate()
	job.blocked = blocked.duplicate()
	job.via = via
	job.is_connected_map = connected
	job.constraints = constraints.duplicate(true)
	last_seed = seed if seed >= 0 else randi()
	return true


func _can_stand(node: Variant) -> bool:
	return is_instance_valid(node) and (
			node is Node3D if is_instance_valid(grid_map) else node is Node2D)


# A failure that nobody listens for would otherwise go unnoticed.
func _fail(message: String, cells: Array) -> void:
	error = message
	if failed.get_connections().is_empty():
		push_error("weft: " + message)
	failed.emit(message, cells)
