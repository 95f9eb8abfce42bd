add_library(bricktrace_assets STATIC
    assets.c atlases.c biomes.c blockstates.c filter.c json_text.c launchers.c layer.c face_list.c models.c mods.c names.c
    obj_model.c omissions.c optifine.c packs.c png.c root_transform.c save_packs.c state.c swamp.c textures.c traits.c
    own/art.c own/brush.c own/looks.c own/paint.c own/paint_built.c own/paint_ground.c own/paint_plants.c
    own/parents.c own/shapes.c own/shapes_building.c own/shapes_entities.c own/shapes_fixtures.c own/shapes_plants.c
    own/sketch.c own/skins.c own/substances.c)
target_link_libraries(bricktrace_assets
    PUBLIC bricktrace
    PRIVATE bricktrace_blocks bricktrace_formats deps::jansson deps::stb deps::zip)
