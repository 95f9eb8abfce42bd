// Small generated inputs for the programs. Each is written on first use.
#pragma once

// A save with three dimensions and its spawn point at 0 0.
// - The overworld: chunks -3 to 3 each way, with stone up to grass at Y 3, water in its place west of X -16, a log
//   at 2 4 3, and a hall of planks from 26 4 26 to 37 7 37; also chunk 100 0, and an unfinished chunk 40 0.
// - The Nether: chunks -2 to 2, solid from Y 0 to 47 but for a cavity from -24 12 -24 to 23 31 23.
// - The End: an island from -10 8 -10 to 9 15 9, in chunks -2 to 2.
const char *sample_save(void);
// A Sponge schematic: a slab of white concrete, 8 x 1 x 8, with red concrete at 4 1 4.
const char *sample_schematic(void);
// A pack in which red concrete is blue on top.
const char *sample_pack(void);
