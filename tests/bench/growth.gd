extends "res://tests/bench/bench.gd"
## How time and memory grow with the number of markers.

const MODES = ["allow", "displace", "hide", "cluster"]
const CHURN = 2000


func run():
	var spots = range(100_000).map(func(_index): return somewhere())
	# First, while the process has no freed memory to use again.
	await _print_memory(spots)
	print("| Overlap mode | 10,000 | 100,000 | Growth | All on one pixel: growth | Target |")
	print("|---|---|---|---|---|---|")
	var pile = spots.map(func(_spot): return Vector3(0, 0, -20))
	for mode in MODES.size():
		var spread = await _race_sizes(spots, mode)
		var piled = await _race_sizes(pile, mode)
		var cells = [
			MODES[mode], spread[0] / 1000, spread[1] / 1000, spread[1] / spread[0], piled[1] / piled[0]
		]
		print("| %s | %.2f ms | %.2f ms | %.1f | %.1f | at most 25 |" % cells)
	var costs = [1000, 100_000].map(func(count): return _churn(_fill(spots.slice(0, count), 0)))
	print("\nAdding and removing one marker: %.2f µs among 1,000, %.2f µs among 100,000" % costs)


func _fill(spots, mode):
	var layer = make_layer({overlap_mode = mode})
	for spot in spots:
		layer.add_indicator_at(spot)
	return layer


func _race_sizes(spots, mode):
	var times = await race([_fill(spots.slice(0, 10_000), mode), _fill(spots, mode)], 4, 10)
	clear()
	return times


func _churn(layer):
	var start = Time.get_ticks_usec()
	for i in CHURN:
		layer.add_indicator_at(Vector3.ZERO).remove()
	return float(Time.get_ticks_usec() - start) / CHURN


## The engine's own count leaves out what Rust allocates, so this asks the system.
func _print_memory(spots):
	if OS.get_name() != "Linux":
		return
	var before = _resident_bytes()
	await race([_fill(spots, IndicatorStyle.OVERLAP_ALLOW)], 1, 10)
	print(
		(
			"Memory: %d bytes a marker (target: under 1,024)\n"
			% [float(_resident_bytes() - before) / spots.size()]
		)
	)
	clear()


func _resident_bytes() -> int:
	return int(FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1]) * 4096
