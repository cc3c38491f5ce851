
executable('pins', 'pins.c', dependencies: [api_shared_dep, csp_dep], build_by_default: false)
executable('small_maps', 'small_maps.c', dependencies: api_shared_dep, build_by_default: false)
