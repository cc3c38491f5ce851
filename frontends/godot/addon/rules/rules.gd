@tool
extends RefCounted
## Where a map's tiles and their neighbours come from, and how they show on a canvas.

const Canvas := preload("../canvas/canvas.gd")

## The path under which the model is loaded. The files that it names start from there.
var path := "rules.json"
## For each entry of weft's palette: its stack, and its "name", "turns", "mirrored" and "tags".
var stacks: Array[Array] = []
var palette: Array[Dictionary] = []
var error := ""

var _canvas: Canvas


## Work for before [method read], which touches no node and so may run on any thread.
func prepare() -> void:
	pass


## Reads a little from the scene, and returns whether that was the last.
func read() -> bool:
	return true


## A new model with these rules. It may be asked for on any thread.
func model() -> Dictionary:
	return {}


## Loads a model that [method model] began. Returns whether all is well.
func load_into(solver: WeftSolver, finished: Dictionary, options: Dictionary) -> bool:
	var text := JSON.stringify(finished, "", false, true).to_utf8_buffer()
	return solver.load_model(path, JSON.stringify(options, "", false, true), _serve.bind(text))


# weft wants a picture as its size and its pixels.
func _serve(wanted: String, text: PackedByteArray) -> Variant:
	if wanted == path:
		return text
	if not FileAccess.file_exists(wanted):
		return null
	var bytes := FileAccess.get_file_as_bytes(wanted)
	if wanted.get_extension().to_lower() != "png":
		return bytes
	var image := Image.new()
	if image.load_png_from_buffer(bytes) != OK:
		return PackedByteArray()
	image.convert(Image.FORMAT_RGBA8)
	var size := PackedInt32Array([image.get_width(), image.get_height()])
	return size.to_byte_array() + image.get_data()


## Adds a stack to the palette, as a tile that never turns. Its parts' names are among its tags.
func _add_stack(stack: Array) -> Dictionary:
	var names: PackedStringArray = []
	var tags := {}
	for layer in stack.size():
		var tile: Vector4i = stack[layer]
		names.append("" if tile == Canvas.BLANK else _canvas.name_of(tile))
		if tile != Canvas.BLANK:
			for tag in _canvas.tags_of(tile, layer):
				tags[tag] = true
			if stack.size() > 1:
				tags[names[-1]] = true
	var name := "empty" if stack == _canvas.blank_stack() else "+".join(names)
	stacks.append(stack)
	palette.append({"name": name, "turns": 0, "mirrored": false, "tags": tags.keys()})
	return {"name": name, "tags": tags.keys()}
