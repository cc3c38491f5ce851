@tool
extends "rules.gd"
## Rules from a weft model. Each of its tiles is shown by the tile that has its name as a tag.

const ATLAS_COLUMNS := 32

var _model: Dictionary
var _description: Dictionary
var _solver := WeftSolver.new()
# By layer: the first tile that has each tag.
var _tagged: Array[Dictionary] = []
var _unread: Array[Vector4i] = []


func _init(canvas: Canvas, model_path: String) -> void:
	_canvas = canvas
	path = ResourceUID.get_id_path(ResourceUID.text_to_id(model_path)) \
			if model_path.begins_with("uid://") else model_path


func prepare() -> void:
	if not FileAccess.file_exists(path):
		error = "%s: there is no such file" % path
		return
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK or json.data is not Dictionary:
		error = "%s: line %d: this is not a JSON model: %s" % [
				path, json.get_error_line() + 1, json.get_error_message()]
		return
	_model = json.data
	var bare := _model.duplicate()
	for key: String in ["constraints", "preferences", "mask", "size", "wrap"]:
		bare.erase(key)
	if load_into(_solver, bare, {}):
		_description = JSON.parse_string(_solver.describe())
		var entries: Array = _description.palette
		palette.assign(entries)
	else:
		error = _solver.error()


func model() -> Dictionary:
	return _model.duplicate()


func read() -> bool:
	if _description.grid != _canvas.grid:
		error = "the model's grid is %s, but the map's is %s" % [_description.grid, _canvas.grid]
	elif _unread:
		_note_tags()
	elif _tagged.size() < _canvas.layer_count:
		_unread = _canvas.tiles_of(_tagged.size())
		_tagged.append({})
	else:
		stacks.append(_stack_for(palette[stacks.size()]))
	return stacks.size() == palette.size()


# The tiles are taken from the last, so that the first with a tag has the final word.
func _note_tags() -> void:
	var tile: Vector4i = _unread.pop_back()
	_tagged[-1][_canvas.name_of(tile)] = tile
	for tag in _canvas.tags_of(tile, _tagged.size() - 1):
		_tagged[-1][tag] = tile


# As a CSV map spells a pose: "bend", "bend@90" or, mirrored first, "bend@m90".
func _label(pose: Dictionary) -> String:
	if not pose.turns and not pose.mirrored:
		return pose.name
	var degrees: int = pose.turns * (60 if str(_description.grid).begins_with("hex") else 90)
	return "%s@%s%d" % [pose.name, "m" if pose.mirrored else "", degrees]


func _stack_for(entry: Dictionary) -> Array:
	var stack := _canvas.blank_stack()
	var pieces: Array = [entry] if _label(entry) in _tagged[0] else entry.get("layers", [entry])
	for piece: Dictionary in pieces:
		var layer := _canvas.find_layer(str(piece.layer)) if "layer" in piece else 0
		if layer < 0:
			error = 'no TileMapLayer in Layers is named like the layer "%s"' % piece.layer
		else:
			stack[layer] = _tile_for(piece, layer)
	return stack


func _tile_for(pose: Dictionary, layer: int) -> Vector4i:
	var tile: Vector4i = _tagged[layer].get(_label(pose), Canvas.BLANK)
	if tile == Canvas.BLANK and pose.name in _tagged[layer]:
		var plain: Vector4i = _tagged[layer][pose.name]
		var turns: int = pose.turns
		var mirrored: bool = pose.mirrored
		tile = _canvas.posed(plain, turns, mirrored)
	if tile == Canvas.BLANK and pose.name != "empty":
		error = ('nothing shows the model\'s tile "%s"; give a tile that text as custom data, '
				+ "or a mesh that name") % _label(pose)
	return tile


## A TileSet of the model's own pictures, or null. Call [method prepare] first.
func make_tile_set() -> TileSet:
	if error:
		return null
	var numbers: Array[float] = []
	numbers.assign(_description.get("tile_size", []) as Array)
	var size := Vector2i(int(numbers[0]), int(numbers[1]))
	var tile_set := TileSet.new()
	tile_set.tile_size = size
	if str(_description.grid).begins_with("hex"):
		tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	if _description.grid == "hex-flat":
		tile_set.tile_offset_axis = TileSet.TILE_OFFSET_AXIS_VERTICAL
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "tile")
	tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas := TileSetAtlasSource.new()
	atlas.texture_region_size = size
	atlas.texture = _draw_atlas(size)
	if error:
		return null
	tile_set.add_source(atlas)
	for index in palette.size():
		atlas.create_tile(_place_of(index))
		atlas.get_tile_data(_place_of(index), 0).set_custom_data("tile", _label(palette[index]))
	return tile_set


static func _place_of(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % ATLAS_COLUMNS, index / ATLAS_COLUMNS)


func _draw_atlas(size: Vector2i) -> Texture2D:
	var pixels := _solver.render_tiles(4 * size.x * size.y * palette.size())
	if pixels.is_empty():
		error = _solver.error()
		return null
	var column := Image.create_from_data(
			size.x, size.y * palette.size(), false, Image.FORMAT_RGBA8, pixels)
	var atlas := Image.create_empty(size.x * mini(palette.size(), ATLAS_COLUMNS),
			size.y * (_place_of(palette.size() - 1).y + 1), false, Image.FORMAT_RGBA8)
	for index in palette.size():
		atlas.blit_rect(column, Rect2i(Vector2i(0, index * size.y), size), _place_of(index) * size)
	return ImageTexture.create_from_image(atlas)
