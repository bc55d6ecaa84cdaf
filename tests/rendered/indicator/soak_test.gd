extends "res://tests/support/soak.gd"


func test_rendering_resources_stay_flat():
	get_window().size = Vector2i(160, 90)
	var used = RenderingServer.get_rendering_info
	var counters = {
		used.bind(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED): 0,
		used.bind(RenderingServer.RENDERING_INFO_BUFFER_MEM_USED): 0,
	}
	await soak(argument("soak-frames", 1800), counters)
