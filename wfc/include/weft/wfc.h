// Wave Function Collapse on weft's solver: all that a program needs to make a tile map.
#ifndef WEFT_WFC_H
#define WEFT_WFC_H

#include <weft/biomes.h>
#include <weft/clash.h>
#include <weft/csp.h>
#include <weft/grid.h>
#include <weft/large.h>
#include <weft/layers.h>
#include <weft/layout.h>
#include <weft/map.h>
#include <weft/preferences.h>
#include <weft/regions.h>
#include <weft/rules.h>
#include <weft/spec.h>
#include <weft/stamp.h>
#include <weft/tileset.h>
#include <weft/topology.h>
#include <weft/ways.h>
#include <weft/world.h>

#endif
