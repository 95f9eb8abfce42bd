// What the loader needs of the assets beyond their public calls.
#pragma once

#include <bricktrace/assets.h>

bt_world *bti_assets_world(const bt_assets *assets);
