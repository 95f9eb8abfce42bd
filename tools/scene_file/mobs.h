// The objects of the type "mob": players, mobs and other entities, whose meshes the library makes.
#pragma once

#include <jansson.h>

#include <bricktrace/entities.h>

// Checks the object of the scene file at `path`, and gives its bounds. A message starts with the key that is at fault.
bt_result mob_measure(const json_t *object, const char *path, float low[3], float high[3], bt_error *error);
bt_result mob_upload(const json_t *object, const char *path, bt_entities *looks, bt_renderer *renderer, bt_mesh *mesh,
                     bt_error *error);
