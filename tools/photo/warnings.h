// What would surprise someone who waits for a picture, said before the wait.
#pragma once

#include "cli/console.h"
#include "photo/photo.h"

// Of a camera inside rock, and a picture without blocks. The world must be loaded.
bt_result warn_of_picture(const photo *camera, bt_world *world, double seconds, double aspect, console *user,
                          bt_error *error);
// Of a point to look at where nothing is loaded, and of the Nether's roof.
bt_result warn_of_view(const viewpoint *view, const input *from, console *user, bt_error *error);
