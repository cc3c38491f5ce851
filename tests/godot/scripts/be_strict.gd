extends SceneTree
## Makes every warning an error from the next run on, in the add-on too, and asks for types.

const PREFIX := "debug/gdscript/warnings/"


func _init() -> void:
	var settings := ConfigFile.new()
	var keys := PREFIX.trim_prefix("debug/")
	for property in ProjectSettings.get_property_list():
		var path: String = property.name
		if path.begins_with(PREFIX) and is_same(ProjectSettings.get_setting(path), 1):
			settings.set_value("debug", path.trim_prefix("debug/"), 2)
	settings.set_value("debug", keys + "untyped_declaration", 2)
	settings.set_value("debug", keys + "exclude_addons", false)
	settings.set_value("debug", keys + "directory_rules", {})
	quit(settings.save("res://override.cfg"))
