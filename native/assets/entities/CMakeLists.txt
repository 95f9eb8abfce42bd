target_sources(bricktrace_assets PRIVATE
    banners.c block_entities.c box_model.c box_model_data.c displays.c drawing.c entities.c equipment.c fields.c font.c
    hanging.c item_models.c items.c json_tags.c kinds.c maps.c meshing.c mobs.c own_art.c own_font.c own_patterns.c
    player_skins.c sheets.c signs.c skeleton.c text.c text_components.c unifont.c vehicles.c)
