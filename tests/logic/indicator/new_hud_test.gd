extends "res://tests/support/stage.gd"
## A new layer takes a crowd of Indicator3Ds in over a few frames, unless a script asks for them.

const CROWD = 300

var nodes := []


func before_each():
	super()
	layer.free()
	nodes = range(CROWD).map(func(_i): return add(with(Indicator3D.new(), {position = P})))
	await frames(2)
	layer = add(IndicatorLayer.new())


## Each marker has a handle, and counting objects asks nothing of the layer.
func objects() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_COUNT))


func test_it_has_them_all_within_a_tenth_of_a_second_and_never_all_at_once():
	for is_visible in [true, false]:
		layer.visible = is_visible
		var counts = [objects()]
		for frame in 6:
			await frames()
			counts.append(objects())
			check(counts[-1] - counts[-2] < CROWD / 2.0, str(counts))
		check(counts[-1] - counts[0] >= CROWD, str(counts))
		equal(layer.get_indicator_count(), CROWD)
		layer.free()
		await frames(20)
		layer = add(IndicatorLayer.new())


func test_a_script_that_asks_gets_them_all():
	await frames()
	check(nodes[-1].get_handle(layer) != null)
	equal(layer.get_indicators().size(), CROWD)
	await frames(10)
	equal(layer.get_indicator_count(), CROWD)


func test_a_script_that_listens_hears_of_them_all_in_the_first_frame():
	var added = []
	layer.indicator_added.connect(added.append)
	await frames()
	equal(added.size(), CROWD)


func test_those_that_no_longer_belong_go_at_once():
	await frames(10)
	var handle = nodes[-1].get_handle(layer)
	layer.cull_mask = 2
	await frames()
	check(not handle.is_valid())
