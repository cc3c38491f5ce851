@tool
extends "job.gd"
## Makes one map: reads the scene, solves, and paints.

const Frame := preload("../canvas/frame.gd")
const Painted := preload("painted.gd")

# As in <weft/weft.h>.
enum State { RUNNING, SOLVED, IMPOSSIBLE, EXHAUSTED, GAVE_UP, FAILED }

# A step of the search takes some tenths of a millisecond at most.
const STEP_WORK := 4096
# Working out the progress looks at every cell.
const MILLISECONDS_PER_LOOK := 100

var frame: Frame
## What weft calls the cells of the start and the goal, or none.
var ends: Array[Array] = []
var preferences: Array
var resembles: bool
## How far the search is, from 0 to 1.
var progress := 0.0
## After a failure, the cells to look at.
var marks: Array[Vector3i] = []
## For each path, the cells of its walk.
var walks: Array[Array] = []

var _painted: Painted
var _records: Array[Dictionary]
var _state := State.RUNNING
var _cells: PackedInt32Array
var _walks: Array[Array] = []
var _explanation: Dictionary
var _next_look := 0


## [param records] gets the new map's, and loses the others once they are painted over.
func plan(map_seed: int, options: Dictionary, on_thread: bool, records: Array[Dictionary],
		redone: Frame) -> void:
	_records = records
	_painted = Painted.new(canvas, frame, rules, records, redone)
	_stages = [
		_aside.bind(rules.prepare),
		rules.read,
		_painted.read,
		_refuse_strangers,
		_aside.bind(_start.bind(map_seed, options)),
		_aside.bind(_search) if on_thread else _step,
		_aside.bind(_conclude),
		_begin_painting,
		_paint,
	]


func _refuse_strangers() -> bool:
	marks = _painted.strangers
	if marks:
		error = ("the rules do not have what is painted at %s; paint that in the sample too, or "
				+ "move it to a layer that is not generated") % canvas.coordinates_of(marks[0])
	return true


func _start(map_seed: int, search: Dictionary) -> void:
	var model := rules.model()
	model.size = frame.listed(frame.size)
	if canvas.grid.begins_with("hex"):
		model.stagger = frame.stagger
	model.merge(_painted.mask(), true)
	var all := _inspector_constraints()
	if ends:
		all.append(_way().merged({
			"type": "path",
			"from": {"at": ends[0]},
			"to": {"at": ends[1]},
		}))
	all += _painted.constraints()
	var options := {"constraints": all, "preferences": preferences, "resemble": resembles}
	if error or not _check(rules.load_into(solver, model, options)
			and solver.start(map_seed, JSON.stringify(search))):
		return
	# The steps up to the first decision include passes over the whole map.
	while not _is_cancelled and solver.decisions() == 0 and not _step():
		pass


func _step() -> bool:
	_state = solver.step(STEP_WORK) as State
	if _state == State.RUNNING and not _is_blocking and Time.get_ticks_msec() >= _next_look:
		progress = solver.progress()
		_next_look = Time.get_ticks_msec() + MILLISECONDS_PER_LOOK
	return _state != State.RUNNING


func _search() -> void:
	while not _is_cancelled and not _step():
		pass


func _conclude() -> void:
	if _state == State.SOLVED:
		_cells = solver.cells()
		_check(not _cells.is_empty())
		for index in solver.walk_count():
			_walks.append(JSON.parse_string(solver.walk(index)))
		return
	var explanation := solver.explain() if _state != State.FAILED else ""
	if _check(explanation != ""):
		_explanation = JSON.parse_string(explanation)


# Only the main thread may ask the layers where a point lies.
func _begin_painting() -> bool:
	if _explanation:
		var lines: Array = [_explanation.message] + _explanation.get("details", [])
		error = _in_own_terms("\n".join(lines))
		for numbers: Array in _explanation.get("marks", []):
			marks.append(frame.cell_at(numbers))
		return true
	for walk in _walks:
		walks.append(walk.map(frame.cell_at))
	progress = 1
	_records.append({"low": frame.low, "size": frame.size, "cells": _cells, "stacks": rules.stacks,
			"own_layers": _painted.own_layers})
	_plan_blocks(frame.low, frame.size)
	return true


# weft counts cells from the area's corner, and the designer as the layers do.
func _in_own_terms(message: String) -> String:
	var cells := RegEx.create_from_string(r"\[\d+(, \d+){1,2}\]").search_all(message)
	cells.reverse()
	for found in cells:
		var numbers: Array = JSON.parse_string(found.get_string())
		message = (message.left(found.get_start())
				+ str(canvas.coordinates_of(frame.cell_at(numbers)))
				+ message.substr(found.get_end()))
	return message


func _paint() -> bool:
	if not _paint_block(frame.low, frame.size, _cells, rules.stacks):
		return false
	_records.assign(_records.slice(-1))
	return true
