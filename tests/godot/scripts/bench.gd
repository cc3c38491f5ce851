extends "suite.gd"
## Times the add-on. The layers' own updates, which Godot does at a frame's end, are counted too.

const ROUNDS := 15


func connected_roads(side: int) -> WeftGenerator:
	var generator := roads(Rect2i(0, 0, side, side))
	generator.connected = true
	generator.via = "road"
	return generator


func milliseconds(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - start) / 1000.0


func row(title: String, times: Array[float]) -> void:
	times.sort()
	print("| %s | %.1f | %.1f |" % [title, times[times.size() >> 1], times[-1]])


func test_at_once() -> void:
	var times: Array[Array] = [[], [], []]
	for number in ROUNDS:
		var generator := connected_roads(64)
		generator.seed = number
		times[0].append(milliseconds(generator.generate))
		times[1].append(milliseconds(generator.layers[0].update_internals))
		generator.seed += ROUNDS
		times[2].append(milliseconds(generator.generate))
	print("| Connected roads | Median, ms | Worst, ms |\n|---|--:|--:|")
	var titles := ["64x64, until its tiles are set", "the layer's own update after that",
			"64x64 again, over the first map"]
	for index in titles.size():
		row(titles[index], Array(times[index], TYPE_FLOAT, &"", null))


func test_over_frames() -> void:
	for budget: float in [1, 4]:
		var times: Array[float] = []
		for number in 5:
			var generator := connected_roads(256)
			generator.seed = number
			generator.use_thread = false
			generator.frame_budget = budget
			generator.generate_async()
			while generator.is_running():
				generator.set_process(false)
				times.append(milliseconds(func() -> void:
					generator._process(0)
					generator.layers[0].update_internals()))
				generator.set_process(false)
				await process_frame
			generator.layers[0].free()
		row("a frame's work on 256x256, with a budget of %d ms" % budget, times)
