add_library(bricktrace_assets STATIC
    assets.c biomes.c blockstates.c filter.c json_text.c launchers.c mesh.c models.c names.c packs.c png.c state.c
    textures.c traits.c
    own/art.c own/brush.c own/looks.c own/paint.c own/paint_built.c own/paint_ground.c own/paint_plants.c
    own/parents.c own/shapes.c own/shapes_building.c own/shapes_entities.c own/shapes_fixtures.c own/shapes_plants.c
    own/sketch.c own/skins.c own/substances.c)
target_link_libraries(bricktrace_assets PUBLIC bricktrace PRIVATE bricktrace_blocks deps::jansson deps::stb deps::zip)
