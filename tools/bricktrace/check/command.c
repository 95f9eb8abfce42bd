// `bricktrace check`: tests and times each backend, reports, and keeps the result for `--backend auto`.
#include "check/command.h"

#include "cli/check_results.h"
#include "cli/device_options.h"
#include "cli/json.h"

#ifdef _WIN32
#define SYSTEM "Windows"
#elif defined(__linux__)
#define SYSTEM "Linux"
#else
#define SYSTEM "other"
#endif

typedef struct check_options {
    device_options device;
    const char *shaders;
    bool json;
} check_options;

static json_t *describe_backend(const bt_check_backend *backend) {
    json_t *scenes = json_array(), *object = json_object();
    for (const bt_check_scene *scene = backend->scenes; scene < backend->scenes + backend->scene_count; scene++)
        json_append(&scenes, json_pack("{sssbsssososo}", "name", scene->name, "passed", scene->passed, "measure",
                                       scene->measure, "value", json_measure(scene->value), "expected",
                                       json_measure(scene->expected), "tolerance", json_measure(scene->tolerance)));
    json_put(&object, "backend", json_string(bt_backend_name(backend->backend)));
    json_put(&object, "supported", json_boolean(backend->supported));
    json_put(&object, "passed", json_boolean(backend->passed));
    json_put(&object, "message", backend->message[0] ? json_text(backend->message) : json_null());
    json_put(&object, "compile_ms", backend->compile_ms ? json_measure(backend->compile_ms) : json_null());
    json_put(&object, "frame_ms", backend->passed ? json_measure(backend->frame_ms) : json_null());
    json_put(&object, "scenes", scenes);
    return object;
}

static json_t *describe(const bt_check_report *report, bool passed, const char *stored) {
    const bt_device_info *device = &report->device;
    json_t *backends = json_array(), *object = json_object();
    for (uint32_t i = 0; i < report->backend_count; i++)
        json_append(&backends, describe_backend(&report->backends[i]));
    json_put(&object, "passed", json_boolean(passed));
    json_put(&object, "best", report->best ? json_string(bt_backend_name(report->best)) : json_null());
    json_put(&object, "stored", stored ? json_text(stored) : json_null());
    json_put(&object, "version", json_string(bt_version()));
    json_put(&object, "system", json_string(SYSTEM));
    json_put(&object, "device", json_text(device->name));
    json_put_device(&object, device);
    json_put(&object, "width", json_count(report->width));
    json_put(&object, "height", json_count(report->height));
    json_put(&object, "chunks", json_count(report->chunks));
    json_put(&object, "backends", backends);
    return object;
}

static void print_line(const char *label, const char *text) {
    printf("%-9s", label);
    console_write_text(stdout, text);
    putchar('\n');
}

static void print_backend(const bt_check_backend *backend) {
    char line[sizeof backend->message + 32];
    if (backend->passed)
        snprintf(line, sizeof line, "passed %u scenes; a frame takes %.2f ms; compiling took %.1f s",
                 backend->scene_count, backend->frame_ms, backend->compile_ms / 1000);
    else
        snprintf(line, sizeof line, "%s: %s", backend->supported ? "FAILED" : "not supported", backend->message);
    print_line(bt_backend_name(backend->backend), line);
    for (uint32_t i = 0; !backend->passed && i < backend->scene_count; i++) {
        const bt_check_scene *scene = &backend->scenes[i];
        printf("  %-6s %-13s %s: %.4g, expected %.4g within %.4g\n", scene->passed ? "ok" : "FAILED", scene->name,
               scene->measure, scene->value, scene->expected, scene->tolerance);
    }
}

// It names no path, since it is meant to be pasted in public.
static void print_text(const bt_check_report *report, bool passed) {
    const bt_device_info *device = &report->device;
    printf("BrickTrace %s on " SYSTEM "\n", bt_version());
    print_line("Device", device->name);
    printf("%-9s%s, Vulkan %u.%u, %.1f GiB\n", "", device->type, device->api_major, device->api_minor,
           (double)device->memory_bytes / (1 << 30));
    print_line("Driver", device->driver);
    printf("%-9s%u x %u at the high preset, over %u chunks\n\n", "Frame", report->width, report->height,
           report->chunks);
    for (uint32_t i = 0; i < report->backend_count; i++)
        print_backend(&report->backends[i]);
    printf("\nThe check %s.", passed ? "passed" : "FAILED");
    if (report->best)
        printf(" The fastest backend that passed is %s.", bt_backend_name(report->best));
    putchar('\n');
}

static bool store(const bt_check_report *report, char path[BT_PATH_SIZE], console *user) {
    bt_error error;
    if (check_results_path(path, &error) != BT_OK || check_results_store(path, report, &error) != BT_OK) {
        console_note(user, "The result is not kept, so --backend auto cannot follow it: %s", error.message);
        return false;
    }
    if (report->best)
        console_note(user, "--backend auto now means %s on this device. That is kept in %s",
                     bt_backend_name(report->best), path);
    return true;
}

static bt_result run_check(const check_options *options, console *user, bt_error *error) {
    bt_check_params params = {device_options_as_given(&options->device, user), .shader_directory = options->shaders};
    bt_check_report report;
    bt_result result = bt_check(&params, &report, error);
    console_end_progress(user);
    if (result != BT_OK) {
        if (options->json)
            json_print(json_pack("{sbso}", "passed", false, "error", json_text(error->message)), NULL);
        return result;
    }
    // A result of one backend, or of other shaders, says nothing about what is best.
    char path[BT_PATH_SIZE];
    bool stored = params.device.backend == BT_BACKEND_AUTO && !options->shaders && store(&report, path, user);
    bool passed = report.passed && !user->validation_messages;
    if (options->json)
        BT_TRY(json_print(describe(&report, passed, stored ? path : NULL), error));
    else
        print_text(&report, passed);
    return report.passed ? BT_OK : bti_fail(error, BT_ERROR_VULKAN, "a backend failed the check");
}

int command_check(char **arguments) {
    static const option table[] = {
        {"--shaders", "DIR", OPTION_TEXT, offsetof(check_options, shaders),
         "SPIR-V files to use in place of the embedded ones of the same name"},
        {"--json", NULL, OPTION_FLAG, offsetof(check_options, json), "Print one JSON object"},
        {0},
    };
    check_options options = {0};
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " check",
        .usage = "[OPTIONS]",
        .about = "Tests each backend on scenes whose answers are known, times it, and prints a report to paste into\n"
                 "a bug. From then on, --backend auto means the fastest that passed. --backend checks only one.",
        .groups = (option_group[]){device_option_group(&options.device), {"Options", table, &options}, {0}},
    };
    int status = options_parse(&line, arguments);
    if (status != OPTIONS_PROCEED)
        return status;
    console user;
    bt_error error = {0};
    console_init(&user, PROGRAM);
    return console_finish(&user, run_check(&options, &user, &error), &error);
}
