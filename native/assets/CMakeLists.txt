add_library(bricktrace_assets STATIC
    assets.c atlases.c biomes.c blockstates.c face_list.c filter.c launchers.c layer.c load.c models.c mods.c
    obj_model.c old_packs.c omissions.c optifine.c packs.c png.c root_transform.c save_packs.c state.c swamp.c textures.c
    traits.c builtin/art.c builtin/brush.c builtin/looks.c builtin/paint.c builtin/paint_built.c builtin/paint_ground.c
    builtin/paint_plants.c builtin/parents.c builtin/shapes.c builtin/shapes_building.c builtin/shapes_entities.c
    builtin/shapes_fixtures.c builtin/shapes_plants.c builtin/sketch.c builtin/skins.c builtin/substances.c)
target_link_libraries(bricktrace_assets
    PUBLIC bricktrace
    PRIVATE bricktrace_blocks bricktrace_formats bricktrace_json deps::jansson deps::stb deps::zip)
add_subdirectory(entities)
