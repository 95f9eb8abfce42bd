// A C++ user of the readers. Prints the commonest block of a save, its count, and whether it got a material.
#include <cinttypes>
#include <cstdio>

#include <bricktrace/assets.h>
#include <bricktrace/source.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    bt_source_params save{};
    save.path = argv[1];
    bt_assets_params looks{};
    looks.minecraft = "none";

    bt_error error{};
    bt_source *source = nullptr;
    bt_source_summary *summary = nullptr;
    bt_world *world = nullptr;
    bt_assets *assets = nullptr;
    bt_material material = 0;
    bool failed = bt_source_open(&save, &source, &error) || bt_source_summarize(source, nullptr, &summary, &error) ||
                  !summary->name_count || bt_world_create(nullptr, &world, &error) ||
                  bt_assets_open(&looks, world, &assets, &error) ||
                  bt_assets_material(assets, summary->names[0].name, 0, &material, &error);
    if (failed)
        std::fprintf(stderr, "%s\n", error.message);
    else
        std::printf("%s %" PRIu64 " %s\n", summary->names[0].name, summary->names[0].count, material ? "baked" : "air");
    bt_assets_close(&assets);
    bt_world_destroy(&world);
    bt_source_summary_free(&summary);
    bt_source_close(&source);
    return failed;
}
