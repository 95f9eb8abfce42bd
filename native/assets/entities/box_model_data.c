// The models, in the language of box_model.h. Their boxes follow the layout of the game's textures.
#include "assets/entities/box_model.h"

static const struct {
    const char *names, *text;
} models[] = {
    // clang-format off
    // People.
    {"humanoid",
     "size 64 32;"
     "part head 0 0 0; box 0 0 -4 -8 -4 8 8 8; face person; color none; box 32 0 -4 -8 -4 8 8 8 .5;"
     "color 4a7a9a; part body 0 0 0; box 16 16 -4 0 -2 8 12 4;"
     "color coat; part right_arm -5 2 0; box 40 16 -3 -2 -2 4 12 4; twin left_arm;"
     "color 45405e; part right_leg -1.9 12 0; box 0 16 -2 0 -2 4 12 4; twin left_leg; use limb_poses;"},
    {"limb_poses",
     "pose riding right_arm 0 0 0 -36 0 0; pose riding left_arm 0 0 0 -36 0 0;"
     "pose riding right_leg 0 0 0 -81 18 4.5; pose riding left_leg 0 0 0 -81 -18 -4.5;"
     "pose reaching right_arm 0 0 0 -80 -6 0; pose reaching left_arm 0 0 0 -80 6 0;"},
    {"player",
     "use humanoid; size 64 64; color coat; part left_arm 5 2 0; box 32 48 -1 -2 -2 4 12 4;"
     "color 45405e; part left_leg 1.9 12 0; box 16 48 -2 0 -2 4 12 4;"
     "color none; box 0 48 -2 0 -2 4 12 4 .25; add right_leg; box 0 32 -2 0 -2 4 12 4 .25;"
     "add body; box 16 32 -4 0 -2 8 12 4 .25;"
     "add right_arm; box 40 32 -3 -2 -2 4 12 4 .25; add left_arm; box 48 48 -1 -2 -2 4 12 4 .25;"},
    {"slim_player",
     "use player; color coat; part right_arm -5 2 0; box 40 16 -2 -2 -2 3 12 4; twin left_arm 32 48;"
     "color none; box 48 48 -1 -2 -2 3 12 4 .25; add right_arm; box 40 32 -2 -2 -2 3 12 4 .25;"},
    {"player_head",
     "size 64 64; part head 0 0 0; box 0 0 -4 -8 -4 8 8 8 .03; color none; box 32 0 -4 -8 -4 8 8 8 .25;"},
    {"zombie",
     "use humanoid; color coat; part head 0 0 0; box 0 0 -4 -8 -4 8 8 8; face undead;"
     "color none; box 32 0 -4 -8 -4 8 8 8 .5;"},
    {"drowned",
     "use zombie; size 64 64; color coat; part left_arm 5 2 0; box 32 48 -1 -2 -2 4 12 4;"
     "color 45405e; part left_leg 1.9 12 0; box 16 48 -2 0 -2 4 12 4;"},
    {"drowned_outer",
     "grow .25; use drowned;"},
    {"zombie_baby",
     "part head 0 15.25 0; box 3 3 -3 -6.25 -3 6 6 6; face eyes;"
     "color none; box 35 3 -3 -6.15 -3 6 6 6 .25; color 4a7a9a; part body 0 17.5 0; box 16 16 -2 -2.5 -1 4 5 2;"
     "color coat; part right_arm -3 15.5 0; box 36 16 -1 -.5 -1 2 5 2; twin left_arm 28 16;"
     "color 45405e; part right_leg -1 20 0; box 8 16 -1 0 -1 2 4 2; twin left_leg 0 16; use limb_poses;"},
    {"drowned_outer_baby",
     "grow .25; use zombie_baby;"},
    {"skeleton",
     "use humanoid; color coat; part head 0 0 0; box 0 0 -4 -8 -4 8 8 8; face skull;"
     "part body 0 0 0; box 16 16 -4 0 -2 8 12 4; face ribs;"
     "part right_arm -5 2 0; box 40 16 -1 -2 -1 2 12 2; twin left_arm;"
     "part right_leg -2 12 0; box 0 16 -1 0 -1 2 12 2; twin left_leg;"},
    {"rags",
     "grow .25; use humanoid;"},
    {"piglin",
     "use player; color coat; part head 0 0 0; box 0 0 -5 -8 -4 10 8 8; face eyes;"
     "color d89888; box 31 1 -2 -4 -5 4 4 1; color f0e8d0; box 2 4 2 -2 -5 1 2 1; box 2 0 -3 -2 -5 1 2 1;"
     "color coat; part left_ear 4.5 -6 0 0 0 -30; in head; box 51 6 0 0 -2 1 5 4; twin right_ear 39 6;"},
    {"villager",
     "part head 0 0 0; color c08c6c; box 0 0 -4 -10 -4 8 10 8; face villager;"
     "color a8745a; box 24 0 -1 -3 -6 2 4 2; color none; box 32 0 -4 -10 -4 8 10 8 .51;"
     "part brim 0 0 0 -90 0 0; in head; box 30 47 -8 -8 -6 16 16 1;"
     "color coat; part body 0 0 0; box 16 20 -4 0 -3 8 12 6; box 0 38 -4 0 -3 8 20 6 .5;"
     "part arms 0 3 -1 -43 0 0; box 44 22 -8 -2 -2 4 8 4; box 44 22 4 -2 -2 4 8 4; mirror;"
     "box 40 38 -4 2 -2 8 4 4;"
     "color 4c3c30; part right_leg -2 12 0; box 0 22 -2 0 -2 4 12 4; twin left_leg;"},
    {"villager_baby",
     "part head 0 16 0; color c08c6c; box 0 0 -4 -8 -3.5 8 8 7; face villager;"
     "color a8745a; box 23 0 -1 -2 -4.5 2 2 1; color none; box 0 30 -4 -8 -3.5 8 8 7 .3;"
     "box 0 45 -7 -5 -6 14 1 12;"
     "color coat; part body 0 16 0; box 0 15 -2 0 -1.5 4 5 3; box 16 21 -2 0 -1.5 4 6 3 .2;"
     "part arms 0 18.9 -.96 -60 0 0; box 36 15 -4 -2.5 -1.84 2 4 2; box 16 15 2 -2.5 -1.84 2 4 2;"
     "box 24 17 -2 -.5 -1.84 4 2 2;"
     "color 4c3c30; part right_leg -1 21.5 0; box 8 23 -1 -.5 -1 2 3 2; twin left_leg 0 23;"},
    {"zombie_villager",
     "use villager; part arms 0 0 0; color 5c8048; part head 0 0 0; box 0 0 -4 -10 -4 8 10 8; face villager;"
     "box 24 0 -1 -3 -6 2 4 2; color none; box 32 0 -4 -10 -4 8 10 8 .5;"
     "color coat; part body 0 0 0; box 16 20 -4 0 -3 8 12 6; box 0 38 -4 0 -3 8 20 6 .05;"
     "part right_arm -5 2 0; box 44 22 -3 -2 -2 4 12 4; twin left_arm; use limb_poses;"},
    {"witch",
     "use villager; size 64 128; part brim 0 0 0; color 302838; part hat -5 -10.03 -5; in head;"
     "box 0 64 0 0 0 10 2 10;"
     "part hat2 1.75 -4 2 -3 0 1.5; in hat; box 0 76 0 0 0 7 4 7; part hat3 1.75 -4 2 -6 0 3; in hat2;"
     "box 0 87 0 0 0 4 4 4;"
     "part hat4 1.75 -2 2 -12 0 6; in hat3; box 0 95 0 0 0 1 2 1 .25;"},
    {"illager",
     "use villager; part brim 0 0 0; color 949a98; part head 0 0 0; box 0 0 -4 -10 -4 8 10 8; face villager;"
     "box 24 0 -1 -3 -6 2 4 2;"},
    {"pillager",
     "use illager; part arms 0 0 0; color coat; part right_arm -5 2 0; box 40 46 -3 -2 -2 4 12 4; twin left_arm;"
     "use limb_poses;"},
    {"enderman",
     "size 64 32; part head 0 -13 0; box 0 0 -4 -8 -4 8 8 8; face ender; box 0 16 -4 -8 -4 8 8 8 -.5;"
     "part body 0 -14 0; box 32 16 -4 0 -2 8 12 4; part right_arm -5 -12 0; box 56 0 -1 -2 -1 2 30 2;"
     "twin left_arm;"
     "part right_leg -2 -6 0; box 56 0 -1 0 -1 2 30 2; twin left_leg;"},
    {"armor_stand",
     "color a88450; part head 0 1 0; box 0 0 -1 -7 -1 2 7 2;"
     "part body 0 0 0; box 0 26 -6 0 -1.5 12 3 3; box 16 0 -3 3 -1 2 7 2; box 48 16 1 3 -1 2 7 2;"
     "box 0 48 -4 10 -1 8 2 2;"
     "part right_arm -5 2 0 -15 0 10; box 24 0 -2 -2 -1 2 12 2; part left_arm 5 2 0 -10 0 -10;"
     "box 32 16 0 -2 -1 2 12 2; mirror;"
     "part right_leg -1.9 12 0 1 0 1; box 8 0 -1 0 -1 2 11 2; twin left_leg 40 16; mirror;"
     "color 9c9c9c; part base_plate 0 12 0; box 0 32 -6 11 -6 12 1 12;"},
    // What they wear.
    {"armor",
     "size 64 32; part head 0 0 0; box 0 0 -4 -8 -4 8 8 8 1; face visor; part body 0 0 0;"
     "box 16 16 -4 0 -2 8 12 4 1;"
     "part right_arm 0 0 0; box 40 16 -3 -2 -2 4 12 4 1; face sleeve; twin left_arm;"
     "part right_leg 0 0 0; box 0 16 -2 0 -2 4 12 4 .9; face boot; twin left_leg;"},
    {"leggings",
     "size 64 32; part body 0 0 0; box 16 16 -4 0 -2 8 12 4 .5; face boot;"
     "part right_leg 0 0 0; box 0 16 -2 0 -2 4 12 4 .4; twin left_leg;"},
    {"elytra",
     "size 64 32; color 8c8ca4; part left_wing 5 0 2 15 0 -15; box 22 0 -10 0 0 10 20 2 1; twin right_wing;"},
    {"shield",
     "color 8c6c40; part plate 0 0 0; box 0 0 -6 -11 -2 12 22 1; box 26 0 -1 -3 -1 2 6 6;"},
    // Golems.
    {"iron_golem",
     "size 128 128; part head 0 -7 -2; box 0 0 -4 -12 -5.5 8 10 8; face golem; box 24 0 -1 -5 -7.5 2 4 2;"
     "part body 0 -7 0; box 0 40 -9 -2 -6 18 12 11; face vines; box 0 70 -4.5 10 -3 9 5 6 .5;"
     "part right_arm 0 -7 0; box 60 21 -13 -2.5 -3 4 30 6; twin left_arm 60 58;"
     "part right_leg -4 11 0; box 37 0 -3.5 -3 -3 6 16 5; part left_leg 5 11 0; box 60 0 -3.5 -3 -3 6 16 5;"
     "mirror;"},
    {"snow_golem",
     "grow -.5; part head 0 4 0; box 0 0 -4 -8 -4 8 8 8; face undead;"
     "part body 0 13 0; box 0 16 -5 -10 -5 10 10 10; box 0 36 -6 -1 -6 12 12 12;"
     "color 6c4c28; part left_arm 5 6 0 0 0 57; box 32 0 -1 0 -1 12 2 2; twin right_arm;"},
    // Animals.
    {"cow",
     "part head 0 4 -8; box 0 0 -4 -4 -6 8 8 6; face eyes; color c8a098; box 1 33 -3 1 -7 6 3 1;"
     "color d8d4c8; box 22 0 -5 -5 -5 1 3 1; box 22 0 4 -5 -5 1 3 1;"
     "color coat; part body 0 5 2 90 0 0; box 18 4 -6 -10 -7 12 18 10; face patches; color e0a0a0;"
     "box 52 0 -2 2 -8 4 6 1;"
     "color coat; part right_hind_leg -4 12 7; box 0 16 -2 0 -2 4 12 4; twin left_hind_leg;"
     "part right_front_leg -4 12 -5; box 0 16 -2 0 -2 4 12 4; twin left_front_leg;"},
    {"warm_cow",
     "use cow; part head 0 4 -8; box 0 0 -4 -4 -6 8 8 6; face eyes; color c8a098; box 1 33 -3 1 -7 6 3 1;"
     "color d8d4c8; part right_horn 0 0 0; in head; box 27 0 -8 -3 -5 4 2 2; box 39 0 -8 -5 -5 2 2 2;"
     "twin left_horn;"},
    {"cold_cow",
     "use cow; add body; box 20 32 -6 -10 -7 12 18 10 .5;"
     "part head 0 4 -8; box 0 0 -4 -4 -6 8 8 6; face eyes; color c8a098; box 9 33 -3 1 -7 6 3 1;"
     "color d8d4c8; part right_horn -5 -3 -5 90 0 0; in head; box 0 40 -1 -3 -1 2 6 2; twin left_horn 0 32;"},
    {"cow_baby",
     "part head 0 13.57 -5.17; box 0 18 -3 -4.57 -4.83 6 6 5; face eyes; color c8a098;"
     "box 12 29 -2 -1.57 -5.83 4 3 1;"
     "color d8d4c8; box 8 29 3 -5.57 -3.83 1 2 1; box 4 29 -4 -5.57 -3.83 1 2 1; mirror;"
     "color coat; part body 0 15 0; box 0 0 -4 -3 -6 8 6 12; face patches;"
     "part right_front_leg -2.5 18 -3.5; box 22 18 -1.5 0 -1.5 3 6 3; twin left_front_leg 34 18;"
     "part right_hind_leg -2.5 18 3.5; box 22 27 -1.5 0 -1.5 3 6 3; twin left_hind_leg 34 27;"},
    {"pig",
     "part head 0 12 -6; box 0 0 -4 -4 -8 8 8 8; face eyes; color d07880; box 16 16 -2 0 -9 4 3 1;"
     "color coat; part body 0 11 2 90 0 0; box 28 8 -5 -10 -7 10 16 8;"
     "part right_hind_leg -3 18 7; box 0 16 -2 0 -2 4 6 4; twin left_hind_leg;"
     "part right_front_leg -3 18 -5; box 0 16 -2 0 -2 4 6 4; twin left_front_leg;"},
    {"cold_pig",
     "use pig; add body; box 28 32 -5 -10 -7 10 16 8 .5;"},
    {"pig_saddle",
     "part body 0 0 0; box 28 8 -5 -10 -7 10 16 8 .6; face girth;"},
    {"pig_baby",
     "size 32 32; part head 0 19 -2; box 0 15 -3.5 -5 -5 7 6 6 .025; face eyes; color d07880;"
     "box 6 27 -1.5 -2 -6 3 2 1;"
     "color coat; part body 0 19 .5; box 0 0 -3.5 -3 -4.5 7 6 9;"
     "part right_front_leg -2.5 22 -3; box 23 0 -1 0 -1 2 2 2; twin left_front_leg 0 0;"
     "part right_hind_leg -2.5 22 4; box 23 4 -1 0 -1 2 2 2; twin left_hind_leg 0 4;"},
    {"sheep",
     "size 64 32; part head 0 6 -8; box 0 0 -3 -4 -6 6 6 8; face eyes; part body 0 5 2 90 0 0;"
     "box 28 8 -4 -10 -7 8 16 6;"
     "part right_hind_leg -3 12 7; box 0 16 -2 0 -2 4 12 4; twin left_hind_leg;"
     "part right_front_leg -3 12 -5; box 0 16 -2 0 -2 4 12 4; twin left_front_leg;"},
    {"wool",
     "size 64 32; part head 0 0 0; box 0 0 -3 -4 -4 6 6 6 .6; part body 0 0 0; box 28 8 -4 -10 -7 8 16 6 1.75;"
     "part right_hind_leg 0 0 0; box 0 16 -2 0 -2 4 6 4 .5; twin left_hind_leg; twin right_front_leg;"
     "twin left_front_leg;"},
    {"sheep_baby",
     "size 64 32; part head 0 15.5 -2.5; box 0 0 -2.5 -4.5 -3.5 5 5 5; face eyes;"
     "part body 0 17 .5; box 0 10 -3 -2 -4.5 6 4 9;"
     "part right_hind_leg -2 19 3; box 0 23 -1 0 -1 2 5 2; twin left_hind_leg 24 12;"
     "part right_front_leg -2 19 -2; box 8 23 -1 0 -1 2 5 2; twin left_front_leg 24 5;"},
    {"wool_baby",
     "grow .05; use sheep_baby;"},
    {"chicken",
     "size 64 32; part head 0 15 -4; box 0 0 -2 -6 -2 4 6 3; face hen; color e0a830; box 14 0 -2 -4 -4 4 2 2;"
     "color d02820; box 14 4 -1 -2 -3 2 2 2; color coat; part body 0 16 0 90 0 0; box 0 9 -3 -4 -3 6 8 6;"
     "part right_wing -4 13 0; box 24 13 0 0 -3 1 4 6; twin left_wing 24 13;"
     "color e0a830; part right_leg -2 19 1; box 26 0 -1 0 -3 3 5 3; face shank; twin left_leg 26 0;"},
    {"cold_chicken",
     "use chicken; color coat; add body; box 38 9 0 3 -1 0 3 5; add head; box 44 0 -3 -7 -2.015 6 3 4;"},
    {"chicken_baby",
     "size 16 16; color f0d860; part body 0 20.25 -1.25; box 0 0 -2 -2.25 -.75 4 4 4; face hen;"
     "part right_wing 2 20 0; box 6 8 0 0 -1 1 0 2; twin left_wing 4 8; color e08830; add body;"
     "box 10 8 -1 -.25 -1.75 2 1 1;"
     "part left_leg 1 22 .5; box 2 2 -.5 0 0 1 2 0; box 0 1 -.5 2 -1 1 0 1;"
     "part right_leg -1 22 .5; box 0 2 -.5 0 0 1 2 0; box 0 0 -.5 2 -1 1 0 1;"},
    {"equine",
     "part body 0 11 5; box 0 32 -5 -8 -17 10 10 22 .05;"
     "part head 0 4 -12 30 0 0; box 0 35 -2.05 -6 -2 4 12 7; box 0 13 -3 -11 -2 6 5 7; face side_eyes;"
     "box 0 25 -2 -11 -7 4 5 5;"
     "part right_hind_leg -4 14 7; box 48 21 -1 -1.01 -1 4 11 4; twin left_hind_leg;"
     "part right_front_leg -4 14 -10; box 48 21 -1 -1.01 -1.9 4 11 4; twin left_front_leg;"
     "color 342418; add head; box 56 36 -1 -11 5.01 2 16 2; part tail 0 -5 2 30 0 0; in body;"
     "box 42 36 -1.5 0 0 3 14 4;"
     "color coat; pose grazing head 0 7 0 125 0 0;"},
    {"horse",
     "use equine; add head; box 19 16 .55 -13 4 2 3 1; box 19 16 -2.55 -13 4 2 3 1;"},
    {"donkey",
     "use equine; part left_ear 1.25 -10 4 15 0 15; in head; box 0 12 -1 -7 0 2 7 1; twin right_ear;"
     "color 9c7438; part left_chest 6 -8 0 0 -90 0; in body; box 26 21 -4 0 -2 8 8 3; twin right_chest;"},
    {"horse_armor",
     "grow .1; use horse;"},
    {"horse_saddle",
     "part body 0 0 0; box 26 0 -5 -8 -9 10 9 9 .5; color none;"
     "part head 0 0 0; box 29 5 2 -9 -6 1 2 2; box 29 5 -3 -9 -6 1 2 2; box 1 1 -3 -11 -1.9 6 5 6 .22;"
     "box 19 0 -2 -11 -4 4 5 2 .2;"},
    {"horse_baby",
     "part body 0 12.5 0; box 0 13 -4 -3.5 -7 8 7 14;"
     "part head 0 10 -6 30 0 0; box 30 0 -2 -6 -2 4 8 4; box 0 0 -3 -10 -7 6 4 9; face side_eyes;"
     "part left_ear 2 -10.3 1.35 0 0 15; in head; box 0 4 -1 -2.5 -.5 2 3 1; twin right_ear 0 0;"
     "part left_hind_leg 2.4 16 5.4; box 12 46 -1.5 -1 -1.5 3 9 3; twin right_hind_leg 0 46;"
     "part left_front_leg 2.4 16 -5.4; box 12 34 -1.5 -1 -1.5 3 9 3; twin right_front_leg 0 34;"
     "color 342418; part tail 0 -1 7 -60 0 0; in body; box 24 34 -1.5 -1.5 -1 3 3 8;"},
    {"cat",
     "size 64 32; part head 0 15 -9; box 0 0 -2.5 -2 -3 5 4 5; face cat; box 0 10 -2 -3 0 1 1 2;"
     "box 6 10 1 -3 0 1 1 2;"
     "box 0 24 -1.5 0 -4 3 2 2; part body 0 12 -10 90 0 0; box 20 0 -2 3 -8 4 16 6;"
     "part tail 0 15 8 51.6 0 0; box 0 15 -.5 0 0 1 8 1; part tail_tip 0 20 14 99 0 0; box 4 15 -.5 0 0 1 8 1;"
     "part left_hind_leg 1.1 18 5; box 8 13 -1 0 1 2 6 2; twin right_hind_leg 8 13;"
     "part left_front_leg 1.2 14.1 -5; box 40 0 -1 0 0 2 10 2; twin right_front_leg 40 0;"
     "pose sitting body 0 -4 5 45 0 0; pose sitting head 0 -3.3 1 0 0 0; pose sitting tail 0 8 -2 99 0 0;"
     "pose sitting tail_tip 0 2 -.8 153 0 0; pose sitting left_front_leg 0 2 -2 -9 0 0;"
     "pose sitting right_front_leg 0 2 -2 -9 0 0;"
     "pose sitting left_hind_leg 0 3 -4 -90 0 0; pose sitting right_hind_leg 0 3 -4 -90 0 0;"},
    {"cat_baby",
     "size 32 32; part head 0 20 -3.125; box 0 0 -2.5 -3 -2.875 5 4 4; face cat;"
     "box 18 0 -2 -4 -.875 1 1 2; box 24 0 1 -4 -.875 1 1 2; box 18 3 -1.5 -1 -3.875 3 2 1;"
     "part body 0 20.5 .5; box 0 8 -2 -1.5 -3.5 4 3 7; part tail 0 19.1 3.9 -32.5 0 0; box 0 18 -.5 -.1 .1 1 1 5;"
     "part left_front_leg 1 22 -1.5; box 18 18 -.5 0 -1 1 2 2; twin right_front_leg 12 18;"
     "part left_hind_leg 1 22 2.5; box 18 22 -.5 0 -1 1 2 2; twin right_hind_leg 12 22;"
     "pose sitting body 0 1.25 0 -25 0 0; pose sitting head 0 0 .75 0 0 0; pose sitting tail 0 4 -.9 0 0 0;"},
    {"wolf",
     "size 64 32; part head 0 13.5 -7; box 0 0 -3 -3 -2 6 6 4; face eyes; box 16 14 -3 -5 0 2 2 1;"
     "box 16 14 1 -5 0 2 2 1;"
     "box 0 10 -1.5 0 -5 3 3 4; face nose; part body 0 14 2 90 0 0; box 18 14 -3 -2 -3 6 9 6;"
     "part mane 0 14 -3 90 0 0; box 21 0 -4 -3 -3 8 6 7; part tail 0 12 8 36 0 0; box 9 18 -1 0 -1 2 8 2;"
     "part left_hind_leg 1.5 16 7; box 0 18 -1 0 -1 2 8 2; twin right_hind_leg;"
     "part left_front_leg 1.5 16 -4; box 0 18 -1 0 -1 2 8 2; twin right_front_leg;"
     "pose tame tail 0 0 0 99 0 0; pose sitting mane 0 2 0 72 0 0; pose sitting body 0 4 -2 45 0 0;"
     "pose sitting tail 0 9 -2 99 0 0;"
     "pose sitting left_hind_leg 0 6.7 -5 270 0 0; pose sitting right_hind_leg 0 6.7 -5 270 0 0;"
     "pose sitting left_front_leg 0 1 0 333 0 0; pose sitting right_front_leg 0 1 0 333 0 0;"},
    {"wolf_armor",
     "grow .2; use wolf;"},
    {"wolf_baby",
     "size 32 32; part head 0 18.25 -4; box 0 12 -3 -3.25 -3 6 5 5 .025; face eyes; box 17 12 -1.5 -.25 -5 3 2 2;"
     "face nose;"
     "box 0 5 -3 -5.25 -1 2 2 1; box 20 5 1 -5.25 -1 2 2 1; part body 0 19 0; box 0 0 -3 -2 -4 6 4 8;"
     "part right_hind_leg -1.5 21 3; box 0 22 -1 0 -1 2 3 2; twin left_hind_leg 8 22;"
     "part right_front_leg -1.5 21 -3; box 0 0 -1 0 -1 2 3 2; twin left_front_leg 20 0;"
     "part tail 0 18.4 3.2 -142 0 0; box 22 16 -1 -5.7 -1 2 6 2; pose tame tail 0 0 0 -79 0 0;"
     "pose sitting body 0 2 -1 -45 0 0; pose sitting tail 0 4.5 -1 -79 0 0;"
     "pose sitting left_hind_leg 0 2 -2.5 270 0 0; pose sitting right_hind_leg 0 2 -2.5 270 0 0;"},
    {"frog",
     "size 48 48; part body 0 22 4; box 3 1 -3.5 -2 -8 7 3 9; box 0 13 -3.5 -4 -8 7 3 9;"
     "box 0 0 -3.5 -6 -7 3 2 3; face nose; box 0 5 .5 -6 -7 3 2 3; face nose;"
     "part left_arm 4 21 -2.5; box 0 32 -1 0 -1 2 3 3; twin right_arm 0 38;"
     "part left_leg 3.5 21 4; box 14 25 -1 0 -2 3 3 4; twin right_leg 0 25; color none;"
     "box 18 32 -6 2.95 -4 8 0 8; add left_leg; box 2 32 -2 2.95 -4 8 0 8;"
     "add left_arm; box 18 40 -4 2.95 -5 8 0 8; add right_arm; box 2 40 -4 2.95 -5 8 0 8;"},
    {"squid",
     "size 64 32; part body 0 19 0; box 0 0 -6 -8 -6 12 16 12; face eyes;"
     "part tentacles 0 26 0; box 48 0 4 0 -1 2 18 2; box 48 0 -6 0 -1 2 18 2; box 48 0 -1 0 4 2 18 2;"
     "box 48 0 -1 0 -6 2 18 2;"
     "part more_tentacles 0 26 0 0 45 0; box 48 0 4 0 -1 2 18 2; box 48 0 -6 0 -1 2 18 2; box 48 0 -1 0 4 2 18 2;"
     "box 48 0 -1 0 -6 2 18 2;"},
    {"cod",
     "size 32 32; part body 0 22 0; box 0 0 -1 -2 0 2 4 7; box 11 0 -1 -2 -3 2 4 3; face side_eyes;"
     "box 0 0 -1 -2 -4 2 3 1;"
     "box 22 3 0 -2 7 0 4 4; box 20 -6 0 -3 -1 0 1 6;"},
    // Monsters.
    {"creeper",
     "size 64 32; part head 0 6 0; box 0 0 -4 -8 -4 8 8 8; face creeper; part body 0 6 0;"
     "box 16 16 -4 0 -2 8 12 4; face vines;"
     "part right_hind_leg -2 18 4; box 0 16 -2 0 -2 4 6 4; twin left_hind_leg 0 16;"
     "part right_front_leg -2 18 -4; box 0 16 -2 0 -2 4 6 4; twin left_front_leg 0 16;"},
    {"spider",
     "size 64 32; part head 0 15 -3; box 32 4 -4 -4 -8 8 8 8; face golem;"
     "part body 0 15 0; box 0 0 -3 -3 -3 6 6 6; box 0 12 -5 -4 3 10 8 12;"
     "part right_hind_leg -4 15 2 0 45 -45; box 18 0 -15 -1 -1 16 2 2; twin left_hind_leg;"
     "part right_third_leg -4 15 1 0 22.5 -33.3; box 18 0 -15 -1 -1 16 2 2; twin left_third_leg;"
     "part right_second_leg -4 15 0 0 -22.5 -33.3; box 18 0 -15 -1 -1 16 2 2; twin left_second_leg;"
     "part right_front_leg -4 15 -1 0 -45 -45; box 18 0 -15 -1 -1 16 2 2; twin left_front_leg;"},
    {"slime",
     "size 64 32; part body 0 0 0; box 0 16 -3 17 -3 6 6 6; box 0 0 -4 16 -4 8 8 8; face undead;"
     "color 204820; box 32 0 -3.25 18 -3.5 2 2 2; box 32 4 1.25 18 -3.5 2 2 2; box 32 8 0 21 -3.5 1 1 1;"},
    // Things.
    {"boat",
     "size 128 64; part bottom 0 3 1 90 0 0; box 0 0 -14 -9 -3 28 16 3;"
     "part back -15 4 4 0 270 0; box 0 19 -13 -7 -1 18 6 2; part front 15 4 0 0 90 0; box 0 27 -8 -7 -1 16 6 2;"
     "part right 0 4 -9 0 180 0; box 0 35 -14 -7 -1 28 6 2; part left 0 4 9; box 0 43 -14 -7 -1 28 6 2;"
     "part left_paddle 3 -5 9 -37.5 38 11.25; box 62 0 -1 0 -5 2 2 18; box 62 0 -1 -3 8 1 6 7;"
     "part right_paddle 3 -5 -9 -37.5 142 11.25; box 62 20 -1 0 -5 2 2 18; box 62 20 0 -3 8 1 6 7;"},
    {"raft",
     "size 128 64; part deck 0 -2.1 1 90 0 0; box 0 0 -14 -11 -4 28 20 4; box 0 0 -14 -9 -8 28 16 4;"
     "part left_paddle 3 -4 9 -37.5 38 11.25; box 0 24 -1 0 -5 2 2 18; box 0 24 -1 -3 8 1 6 7;"
     "part right_paddle 3 -4 -9 -37.5 142 11.25; box 40 24 -1 0 -5 2 2 18; box 40 24 0 -3 8 1 6 7;"},
    {"boat_chest",
     "size 128 128; color 9c7438; box 0 76 0 0 0 12 8 12; box 0 59 0 -4 0 12 4 12; color c8c8c8;"
     "box 0 59 5 -1 -1 2 4 1;"},
    {"chest_boat",
     "use boat; part chest -2 -5 -6 0 -90 0; use boat_chest;"},
    {"chest_raft",
     "use raft; part chest -2 -10.1 -6 0 -90 0; use boat_chest;"},
    {"minecart",
     "size 64 32; color 70747c; part bottom 0 4 0 90 0 0; box 0 10 -10 -8 -1 20 16 2;"
     "color 90949c; part front -9 4 0 0 270 0; box 0 0 -8 -9 -1 16 8 2; part back 9 4 0 0 90 0;"
     "box 0 0 -8 -9 -1 16 8 2;"
     "part left 0 4 -7 0 180 0; box 0 0 -8 -9 -1 16 8 2; part right 0 4 7; box 0 0 -8 -9 -1 16 8 2;"},
    {"crystal_base",
     "size 64 32; color 484848; part base 0 0 0; box 0 16 -6 0 -6 12 4 12;"},
    {"crystal_cage",
     "size 64 32; color e0d0f0; part cage 0 0 0; box 0 0 -4 -4 -4 8 8 8; face cage;"},
    {"crystal_core",
     "size 64 32; color d050c0; part core 0 0 0; box 32 0 -4 -4 -4 8 8 8;"},
    {"flag",
     "part flag 0 0 0; box 0 0 -10 0 -2 20 40 1 .04;"},
    {"book",
     "size 64 32; color 7c4a28; part left_lid 0 0 -1 0 266 0; box 0 0 -6 -5 0 6 10 0;"
     "part right_lid 0 0 1 0 -86 0; box 16 0 0 -5 0 6 10 0; part seam 0 0 0 0 90 0; box 12 0 -1 -5 0 2 10 0;"
     "color f0ead8; part left_pages 1 0 0 0 86 0; box 0 10 0 -4 -.99 5 8 1; part right_pages 1 0 0 0 -86 0;"
     "box 12 10 0 -4 -.01 5 8 1;"
     "part left_leaf 1 0 0 0 69 0; box 24 10 0 -4 0 5 8 0; part right_leaf 1 0 0 0 -69 0; box 24 10 0 -4 0 5 8 0;"},
    // clang-format on
};

const char *bti_box_model_text(const char *name) {
    __typeof__(&models[0]) model = BT_FIND_ROW(models, name);
    return model ? model->text : NULL;
}
