// The .schematic format of MCEdit, which WorldEdit and Schematica also wrote until 1.12.
#pragma once

#include "formats/legacy_volume.h"

// `old` is empty, and is the caller's to free.
bt_result bti_mcedit_decode(const bti_tag *root, const int64_t size[3], bti_legacy_volume *old, bti_volume *volume,
                            bt_source_info *info, bt_error *error);
