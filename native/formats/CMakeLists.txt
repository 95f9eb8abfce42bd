add_library(bricktrace_formats STATIC
    anvil.c anvil_chunk.c anvil_read.c arena.c biomes.c chunk.c compression.c derive.c flatten.c focus.c volume.c
    legacy_chunk.c legacy_volume.c legacy_names.c level.c locate.c mcedit.c nbt.c packed.c reading.c region.c
    schematic.c schematic_file.c server.c signature.c source.c states.c store.c summary.c
    anvil_entities.c entities.c entity_store.c players.c schematic_entities.c tags.c)
target_compile_definitions(bricktrace_formats PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(bricktrace_formats
    PUBLIC bricktrace_base
    PRIVATE bricktrace_blocks deps::deflate deps::lz4 deps::zip)
