extends "suite.gd"
## Loads every script. After be_strict.gd, one with a warning does not load.

const MOST_COLUMNS := 100


func test_every_script(folder := "res://") -> void:
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and file != "manual.gd":
			var script: GDScript = load(folder.path_join(file))
			check(script.can_instantiate(), file)
			for line in script.source_code.split("\n"):
				check(line.replace("\t", " ".repeat(4)).length() <= MOST_COLUMNS, file + line)
	for inner in DirAccess.get_directories_at(folder):
		test_every_script(folder.path_join(inner))
