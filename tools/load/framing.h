// Finds a good camera by trying many on a survey and rating what each would see.
//
// Each call keeps what the request gives and sets the rest of `view->camera`. It may move `view->area` to what the
// camera shows, and cut the survey down to that.
#pragma once

#include "load/survey.h"
#include "load/viewpoint.h"

// An oblique view of the best settlement, or else of the most varied land, with the world's edge out of sight.
void frame_landscape(survey *map, const view_request *request, viewpoint *view);
// A view across a large cavity, from its floor.
void frame_cavern(survey *map, const view_request *request, viewpoint *view);
// All the blocks, filling the picture.
void frame_object(survey *map, const view_request *request, viewpoint *view);
