// The .schematic format of MCEdit, which WorldEdit and Schematica also wrote until 1.12.
#pragma once

#include "formats/legacy_volume.h"

// `old` is empty, and is the caller's to free.
bt_result bt_mcedit_decode(const bt_tag *root, const int64_t size[3], bt_legacy_volume *old, bt_volume *volume,
                           bt_source_info *info, bt_error *error);
