@tool
extends EditorInspectorPlugin
## The buttons and the message at the top of a WeftGenerator's inspector.

const Session := preload("session.gd")

var _session_for: Callable


func _init(session_for: Callable) -> void:
	_session_for = session_for


func _can_handle(object: Object) -> bool:
	return object is WeftGenerator


func _parse_begin(object: Object) -> void:
	var session: Session = _session_for.call(object)
	add_custom_control(Controls.new(session))


class Controls:
	extends VBoxContainer

	var _session: Session
	var _row := HFlowContainer.new()
	var _cancel: Button
	var _message := Label.new()

	func _init(session: Session) -> void:
		_session = session
		add_child(_row)
		_add_button("Generate", "Fills the area. What you painted stays.", session.generate)
		_add_button("Redo Area", "Makes the cells in Redo Area anew.", session.redo_area)
		var select := _add_button("Select Area", "Drag in the 2D view to set Redo Area.", _toggle)
		select.toggle_mode = true
		select.button_pressed = session.is_selecting
		_add_button("Clear", "Erases the generated tiles.", session.clear)
		_cancel = _add_button("Cancel", "", session.cancel)
		_message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		add_child(_message)
		session.changed.connect(_refresh, CONNECT_DEFERRED)

	func _ready() -> void:
		_refresh()

	func _add_button(text: String, tooltip: String, action: Callable) -> Button:
		var button := Button.new()
		button.text = text
		button.tooltip_text = tooltip
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.pressed.connect(action)
		_row.add_child(button)
		return button

	func _toggle() -> void:
		_session.is_selecting = not _session.is_selecting

	func _refresh() -> void:
		_cancel.visible = is_instance_valid(_session.generator) and _session.generator.is_running()
		_message.text = _session.status
		_message.visible = _session.status != ""
		var color := &"error_color" if _session.has_failed else &"font_color"
		_message.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
