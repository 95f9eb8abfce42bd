# The fixture stands between the baker and the world, to see what the one tells the other.
add_library(assets_fixture OBJECT fixture.c)
target_link_libraries(assets_fixture PUBLIC test_support bricktrace_assets bricktrace_blocks deps::deflate deps::zip)
target_link_options(assets_fixture INTERFACE LINKER:--wrap=bt_world_add_material,--wrap=bt_world_add_texture
                    LINKER:--wrap=bt_world_add_cube)

foreach(name blocks blockstates models packs filters hand_written textures builtin_looks abuse real_packs game
             mods old_packs loaders atlases biomes texel_pool)
    bricktrace_test(assets_${name} cpu SOURCES ${name}.c LIBRARIES assets_fixture test_saves)
endforeach()
bricktrace_test(assets_loading cpu SOURCES loading.c LIBRARIES bricktrace_assets test_saves)
target_link_options(test_assets_abuse PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
target_include_directories(test_assets_texel_pool PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
