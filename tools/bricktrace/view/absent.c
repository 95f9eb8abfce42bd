// Takes the viewer's place in a build without SDL3 or Dear ImGui.
#include "view/options.h"

bt_result viewer_run(const viewer_options *options, console *user, bt_error *error) {
    (void)options, (void)user;
    return bti_fail(error, BT_ERROR_UNSUPPORTED,
                    "view needs SDL3 and Dear ImGui, and this program was built without them");
}
