extends "res://tests/support/interaction_stage.gd"
## Each way into an update, with a script that frees the picker at each point where one runs.

const FREEING_TRANSLATION = """extends Translation
var on_call: Callable
func _get_message(_message, _context):
	on_call.call()
	return &""
"""

var _calls_left := 0


func count_down(_node = null) -> bool:
	_calls_left -= 1
	if _calls_left == 0:
		picker.free()
	return true


func flick():
	Events.stick(Vector2.RIGHT)
	await frames()
	Events.stick(Vector2.ZERO)


func lose_the_target():
	picker.get_focused().hide()
	await frames()


func point_and_click():
	picker.aim_mode = FocusPicker.AIM_POINTER
	Events.click()


func finish_a_hold():
	Events.key(KEY_E, true)
	await frames(4)
	Events.key(KEY_E, false)


## Returns whether there were so many calls.
func free_at_call(number: int, way: Callable, is_locked: bool) -> bool:
	var values = {lock_action = &"lock", flick_enabled = true, lock_next_on_loss = true, filter = count_down}
	picker = add(with(FocusPicker.new(), values))
	door.show()
	await frames()
	check(not is_locked or picker.lock())
	_calls_left = number
	await way.call()
	_calls_left = 0
	await frames()
	var was_freed = not is_instance_valid(picker)
	if not was_freed:
		picker.free()
	equal([layer.get_indicator_count(), door.material_overlay], [0, null])
	return was_freed


func test_a_filter_or_a_translation_may_free_it():
	picker.free()
	bind(&"lock", [a_key(KEY_F)])
	with(open, {hold_time = 0.03, highlight_material = StandardMaterial3D.new()})
	add(LockPoint3D.new(), door)
	at_angle(10.0, 1.5)
	var translation = with(script_of(FREEING_TRANSLATION).new(), {locale = "fr", on_call = count_down})
	TranslationServer.add_translation(translation)
	TranslationServer.set_locale("fr")
	var ways = {frames: false, Events.tap.bind(KEY_F): false, point_and_click: false, finish_a_hold: false}
	ways.merge({flick: true, lose_the_target: true})
	for way in ways:
		var number = 1
		while await free_at_call(number, way, ways[way]):
			number += 1
		check(number > 1, "no script ran in %s" % way)
	TranslationServer.remove_translation(translation)
