extends "suite.gd"
## Maps over frames and on threads, and endless worlds.


func test_every_way_of_running_gives_the_same_map() -> void:
	var at_once := village()
	at_once.generate()
	for on_thread: bool in [false, true]:
		var generator := village()
		var shares: Array[float] = []
		generator.use_thread = on_thread
		generator.frame_budget = 0.5
		generator.progress.connect(func(share: float) -> void: shares.append(share))
		generator.generate_async()
		check(generator.is_running())
		await generator.done
		check(not generator.is_running())
		same(contents(generator.layers, generator.area), contents(at_once.layers, at_once.area))
		same([shares[0] < 1, shares[-1]], [true, 1.0])


func test_a_failure_can_be_awaited() -> void:
	var generator := roads(Rect2i())
	generator.generate_async()
	var failure: Array = await generator.failed
	same(failure[0], generator.error)


func test_any_moment_will_do_to_cancel_or_to_free() -> void:
	for frames in 16:
		for act in 4:
			var generator := village()
			generator.use_thread = frames & 1
			generator.resemble = frames > 12
			generator.frame_budget = 3
			generator.failed.connect(func(_message: String, _cells: Array) -> void: pass)
			generator.generate_async()
			for _frame in frames:
				await process_frame
			if act == 0:
				generator.cancel()
				generator.clear()
				same(generator.layers[0].get_used_cells(), [])
			else:
				[generator, generator.layers[1], generator.samples[0]][act - 1].free()
			await process_frame
			for child in scene.get_children():
				child.free()


func test_freeing_ends_a_search_that_would_take_for_ever() -> void:
	var half := {"name": "half", "sockets": ["in", "out", "out", "out"], "rotate": true}
	FileAccess.open("user://dominoes.json", FileAccess.WRITE).store_string(JSON.stringify(
			{"tiles": [half], "constraints": [{"type": "edge", "side": "all", "socket": "out"}]}))
	var generator := roads(Rect2i(0, 0, 41, 41))
	generator.layers = [new_layer(null)]
	generator.model = "user://dominoes.json"
	generator.time_limit = 3600
	generator.generate_async()
	await create_timer(0.3).timeout
	check(generator.is_running())
	generator.free()


func settle(world: WeftWorld) -> void:
	while not world.is_settled() and not world.error:
		await process_frame


func test_a_world_follows_a_node_and_is_the_same_on_returning() -> void:
	var world := WeftWorld.new()
	var walker: Node2D = add(Node2D.new())
	var layer := new_layer()
	world.layers = [layer]
	world.follow = walker
	world.chunk_size = 8
	world.radius = 1
	world.connected = true
	world.via = "road"
	add(world)
	await settle(world)
	var home := Rect2i(-8, -8, 24, 24)
	same(layer.get_used_rect(), home)
	var before := contents(world.layers, home)
	for cell: Vector2i in contents([], home.grow(-1)):
		same(layer.get_cell_atlas_coords(cell).x >> 1 & 1,
				layer.get_cell_atlas_coords(cell + Vector2i.RIGHT).x >> 3 & 1, cell)
	walker.position = Vector2(-16 * 8000, 1)
	await settle(world)
	same(layer.get_used_rect(), Rect2i(-8008, -8, 24, 24))
	walker.position = Vector2.ZERO
	await settle(world)
	same(contents(world.layers, home), before)
	world.seed = world.last_seed + 1
	world.start()
	await settle(world)
	check(contents(world.layers, home) != before)
