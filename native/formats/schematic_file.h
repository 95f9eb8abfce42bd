// Finds a schematic's NBT in a file, however that is compressed, zipped or named.
#pragma once

#include "formats/store.h"
#include "formats/volume.h"

bool bti_has_schematic_ending(const char *path);

// The path of the schematic to read in the zip `zip_path`, with a warning if there are more. NULL if it has none, or
// holds a save, which may have structures of its own.
const char *bti_schematic_in_zip(bti_zip *zip, const char *zip_path, const bt_listener *listener);

// `volume` starts zeroed and must be freed even on failure.
bt_result bti_schematic_load(bti_zip *zip, const char *path, bti_volume *volume, bt_source_info *info, bt_error *error);
// Only as far as its NBT. Free the document after a failure too.
bt_result bti_schematic_parse(bti_zip *zip, const char *path, bti_document *document, bt_error *error);
