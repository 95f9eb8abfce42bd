// Checks JSON against docs/scenes/scene.schema.json, which is built in, so the two cannot disagree.
// Readers of a checked value need no checks of types or ranges.
#pragma once

#include <jansson.h>

#include <bricktrace/result.h>

// `definition` names one of the schema's $defs, or is NULL for a whole scene. Messages start with `source`.
// Unknown keys are warnings, or errors if there is no listener.
bt_result schema_check(json_t *value, const char *definition, const char *source, const bt_listener *listener,
                       bt_error *error);

// The key of `object` that is nearest to `typed` in spelling; NULL if it has none.
const char *nearest_key(json_t *object, const char *typed);
