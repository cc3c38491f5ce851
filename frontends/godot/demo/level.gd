extends Node2D
## A new village each time, and a traveller who walks through it.

const CELLS_PER_SECOND := 8.0

var _journey: Tween

@onready var _generator: WeftGenerator = $Generator
@onready var _walk: Line2D = $Walk
@onready var _traveller: Sprite2D = $Traveller


func _ready() -> void:
	_generator.done.connect(_set_out)
	_generator.generate_async()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		_generator.generate_async()
	elif event.is_action_pressed(&"ui_focus_next"):
		get_tree().change_scene_to_file("res://world.tscn")


func _set_out() -> void:
	_walk.points = _generator.get_walk_points()
	_traveller.position = _walk.points[0]
	if _journey:
		_journey.kill()
	_journey = create_tween()
	for point in _walk.points:
		_journey.tween_property(_traveller, ^"position", point, 1 / CELLS_PER_SECOND)
