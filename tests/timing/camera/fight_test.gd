extends "res://tests/suite.gd"
## Whole fights on level ground, a slope, stairs and a moving deck. For a longer search:
## `cargo xtask test fight_test --only timing -- --fights=200 --first-fight=100`.

const Fight = preload("res://tests/support/fight.gd")
const Judge = preload("res://tests/support/fight_judge.gd")


## `spoil` may change the camera before each frame is judged.
func judged(seeds: Array, spoil := Callable(), prepare := Callable()) -> Judge:
	var judge = Judge.new()
	for fight_seed in seeds:
		var fight = add(Fight.new(fight_seed))
		if prepare:
			prepare.call(fight.camera)
		await ticks(50)
		judge.forget()
		while not fight.is_over:
			await frames()
			if spoil:
				spoil.call(fight.camera)
			judge.watch(fight.camera, fight, get_process_delta_time())
		fight.free()
	return judge


func wave(radians_a_frame: float) -> float:
	return sin(Engine.get_process_frames() * radians_a_frame)


func test_a_lock_frames_both_fighters():
	var first: int = argument("first-fight", 0)
	var judge = await judged(range(first, first + argument("fights", 4)))
	if first:
		print(judge.figures())
	equal(judge.faults(), [], str(judge.figures()))


func test_the_judge_fails_useless_cameras():
	if Engine.get_physics_ticks_per_second() * get_process_delta_time() < 1.0:
		# Once, at the lower frame rate, is enough for the judge. A camera that looks away stands for the rest.
		check("enemy_lost" in (await judged([0], func(camera): camera.rotate_y(2.0))).faults())
		return
	var useless = {
		enemy_lost = func(camera): camera.rotate_y(2.0),
		player_lost = func(camera): camera.position = camera.get_pivot_position(),
		in_scenery = func(camera): camera.position += camera.basis.z * 2.0,
		whips = func(camera): camera.rotate_y(0.3 * int(Engine.get_process_frames() % 40 == 0)),
		sway = func(camera): camera.rotate_object_local(Vector3.RIGHT, 0.03 * wave(0.3)),
		cuts_a_minute = func(camera): camera.position.y += 1.5 * int(Engine.get_process_frames() % 90 == 0),
		degrees_a_second_at_rest = func(camera): camera.rotate_y(0.02 * wave(0.5)),
	}
	for figure in useless:
		check(figure in (await judged([0], useless[figure])).faults(), figure)
	check(
		"stick_wrong" in (await judged([0], Callable(), func(camera): camera.lock_on_target = null)).faults()
	)
