extends Node2D
## An endless land of lakes, from the TileSet's terrains alone.

const PIXELS_PER_SECOND := 400.0

@onready var _camera: Camera2D = $Camera


func _process(delta: float) -> void:
	var way := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	_camera.position += way * PIXELS_PER_SECOND * delta


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_focus_next"):
		get_tree().change_scene_to_file("res://level.tscn")
