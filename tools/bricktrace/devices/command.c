// `bricktrace devices`: the Vulkan devices, and which would be chosen.
#include "devices/command.h"
#include "cli/device_options.h"
#include "cli/json.h"

enum {
    MAX_DEVICES = 32
};

static json_t *describe(const bt_device_info *infos, uint32_t count) {
    json_t *list = json_array();
    for (const bt_device_info *info = infos; info < infos + count; info++) {
        json_t *object = json_object();
        json_put(&object, "index", json_count(info->index));
        json_put(&object, "name", json_text(info->name));
        json_put_device(&object, info);
        json_put(&object, "rt", json_boolean(info->supports_rt));
        json_put(&object, "compute", json_boolean(info->supports_compute));
        json_put(&object, "query", json_boolean(info->supports_query));
        json_put(&object, "missing", json_text(info->missing));
        json_put(&object, "chosen", json_boolean(info->chosen));
        json_put(&object, "backend", info->chosen ? json_string(bt_backend_name(info->backend)) : json_null());
        json_append(&list, object);
    }
    return json_pack("{so}", "devices", list);
}

static void print_text(const bt_device_info *info) {
    printf("%u: %s\n   %s, Vulkan %u.%u, %.1f GiB, %s\n   rt: %s, query: %s, compute: %s\n", info->index, info->name,
           info->type, info->api_major, info->api_minor, (double)info->memory_bytes / (1 << 30), info->driver,
           info->supports_rt ? "yes" : "no", info->supports_query ? "yes" : "no",
           info->supports_compute ? "yes" : "no");
    if (info->missing[0])
        printf("   Missing: %s\n", info->missing);
    if (info->chosen)
        printf("   Chosen, with the %s backend\n", bt_backend_name(info->backend));
}

static bt_result list_devices(const device_options *options, bool json, console *user, bt_error *error) {
    bt_device_params params = device_options_params(options, user);
    bt_device_info infos[MAX_DEVICES];
    uint32_t count = 0;
    BT_TRY(bt_device_list(&params, infos, MAX_DEVICES, &count, error));
    bool usable = false;
    for (uint32_t i = 0; i < count; i++) {
        usable |= infos[i].chosen;
        if (!json)
            print_text(&infos[i]);
    }
    if (json)
        BT_TRY(json_print(describe(infos, count), error));
    if (usable)
        return BT_OK;
    bt_device *device = NULL; // Trying to open one gives the library's account of what is missing.
    bt_result result = bt_device_create(&params, &device, error);
    bt_device_destroy(&device);
    return result;
}

int command_devices(char **arguments) {
    static const option table[] = {{"--json", NULL, OPTION_FLAG, 0, "Print one JSON object"}, {0}};
    device_options options;
    bool json = false;
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " devices",
        .usage = "[OPTIONS]",
        .about = "Lists the Vulkan devices, what each supports, and which these options would choose.",
        .groups = (option_group[]){device_option_group(&options), {"Output", table, &json}, {0}},
    };
    int status = options_parse(&line, arguments);
    if (status != OPTIONS_PROCEED)
        return status;
    console user;
    bt_error error = {0};
    console_init(&user, PROGRAM);
    return console_finish(&user, list_devices(&options, json, &user, &error), &error);
}
