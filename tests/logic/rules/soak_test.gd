extends "res://tests/support/soak.gd"

const MEBIBYTE = 1 << 20


## The engine's own count leaves out what Rust allocates.
func resident_bytes() -> int:
	var statistics = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(statistics.get_line().split(" ")[1]) * 4096 if statistics else OS.get_static_memory_usage()


func test_memory_and_objects_stay_flat():
	var counters = {
		resident_bytes: MEBIBYTE,
		OS.get_static_memory_usage: MEBIBYTE >> 3,
		Performance.get_monitor.bind(Performance.OBJECT_COUNT): 4,
	}
	await soak(argument("soak-frames", 6000), counters)
