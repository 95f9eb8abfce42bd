// Signs and text displays: places, colours, components and fonts.
#include <math.h>
#include <stdlib.h>

#include "entities/stage.h"

#define SIGN "{'id':'sign','x':8,'y':8,'z':8,"
#define STANDING .blocks = {{8, 8, 8, "minecraft:oak_sign[rotation=0]"}}

enum {
    VERSION_1_20 = 3465
};

// "A" is a full square of 8 pixels, and "é" its top half.
static void put_font(void) {
    put_quarters(in_pack("assets/minecraft/textures/font/squares.png"), 16, 8, (int[]){WHITE, WHITE, WHITE, NOTHING});
    put_text(in_pack("assets/minecraft/font/default.json"),
             "{'providers':[{'type':'reference','id':'minecraft:include/all'}]}");
    put_text(in_pack("assets/minecraft/font/include/all.json"),
             "{'providers':[{'type':'space','advances':{' "
             "':4}},{'type':'bitmap','file':'minecraft:font/squares.png','ascent':7,'chars':['Aé']}]}");
}

static void show_line(const char *component, int32_t version) {
    SHOW(NULL, text_of(SIGN "'front_text':{'messages':[%s,'','','']}}", component), STANDING, .version = version);
}

// So many of the font's pixels from the middle of the first line's top.
static int pixel_at(double right, double down) {
    return color_seen(8.5 + right / 96, 8 + 5.0 / 6 + (20 - down) / 96, 10, 0, 0, -1);
}

static void test_places(void **state) {
    (void)state;
    put_font();
    show_line("'A'", 0);
    assert_box(0.001, 8.5 - 4 / 96.0, 8.9583, 8.5467, 8.5 + 4 / 96.0, 9.0417, 8.5467);
    for (int rotation = 0; rotation < 16; rotation++) {
        for (int back = 0; back < 2; back++) {
            SHOW(NULL, text_of(SIGN "'%s_text':{'messages':['A','','','']}}", back ? "back" : "front"),
                 {{8, 8, 8, text_of("minecraft:oak_sign[rotation=%d]", rotation)}});
            const double angle = rotation * M_PI / 8 + back * M_PI;
            assert_near((shown.low[0] + shown.high[0]) / 2, 8.5 - 0.0467 * sin(angle), 0.001);
            assert_near((shown.low[2] + shown.high[2]) / 2, 8.5 + 0.0467 * cos(angle), 0.001);
        }
    }
    static const struct {
        const char *state;
        double x, top, z;
    } boards[] = {{"oak_wall_sign[facing=south]", 8.5, 8.729, 8.109},
                  {"oak_wall_sign[facing=north]", 8.5, 8.729, 8.891},
                  {"oak_wall_sign[facing=east]", 8.109, 8.729, 8.5},
                  {"oak_wall_sign[facing=west]", 8.891, 8.729, 8.5},
                  {"oak_hanging_sign[rotation=4]", 8.427, 8.558, 8.5},
                  {"oak_wall_hanging_sign[facing=north]", 8.5, 8.558, 8.427}};
    for (size_t i = 0; i < BT_COUNT(boards); i++) {
        SHOW(NULL, SIGN "'front_text':{'messages':['A','','','']}}",
             {{8, 8, 8, text_of("minecraft:%s", boards[i].state)}});
        assert_near((shown.low[0] + shown.high[0]) / 2, boards[i].x, 0.001);
        assert_near(shown.high[1], boards[i].top, 0.001);
        assert_near((shown.low[2] + shown.high[2]) / 2, boards[i].z, 0.001);
    }
}

static void test_all_spellings_agree(void **state) {
    (void)state;
    put_font();
    put_text(in_pack("assets/minecraft/lang/en_us.json"), "{'pair':'%2$s%1$s'}");
    static const struct {
        const char *component;
        int32_t version;
    } forms[] = {
        {"'{`text`:`A`,`color`:`red`,`extra`:[{`text`:`é`,`color`:`#0000FF`}]}'", VERSION_1_20},
        {"'[``,{`text`:`A`,`color`:`red`},{`text`:`\\\\u00e9`,`color`:`#0000ff`}]'", VERSION_1_20},
        {"{'text':'A','color':'red','extra':[{'text':'é','color':'#0000ff'}]}", 0},
        {"{'text':'','color':'#0000ff','extra':[{'text':'A','color':'red'},'é']}", 0},
        {"{'text':'§cA§ré','color':'#0000ff'}", 0},
        {"{'translate':'pair','color':'#0000ff','with':['é',{'text':'A','color':'red'}]}", 0},
    };
    for (size_t i = 0; i <= BT_COUNT(forms); i++) {
        if (i < BT_COUNT(forms))
            show_line(forms[i].component, forms[i].version);
        else
            SHOW(NULL, text_of(SIGN "'Text1':%s}", forms[0].component), STANDING, .version = TEST_1_16);
        assert_int_equal(pixel_at(-5, 6), 0xff5555);
        assert_int_equal(pixel_at(4, 2), BLUE);
        assert_int_equal(pixel_at(4, 6), NOTHING);
        assert_string_equal(shown.warnings, "");
    }
    show_line("'`A`'", VERSION_1_20);
    const double width = shown.high[0] - shown.low[0];
    show_line("'`A`'", 0); // Now the quotes are part of the text.
    assert_true(shown.high[0] - shown.low[0] > width + 4.0 / 96);
}

static void test_dyes_glow_and_styles(void **state) {
    (void)state;
    put_font();
    SHOW(NULL, SIGN "'front_text':{'color':'red','messages':['A','','','']}}", STANDING);
    assert_int_equal(pixel_at(0, 4), 0x660000);
    assert_int_equal(pixel_at(-4.5, 4), NOTHING);
    SHOW(NULL, SIGN "'Color':'red','GlowingText':1,'Text1':'`A`'}", STANDING, .version = TEST_1_18);
    assert_int_equal(pixel_at(0, 4), RED | GLOWS);
    assert_int_equal(pixel_at(-4.5, 4), 0x660000 | GLOWS);
    show_line("{'text':'A','underlined':1}", 0);
    assert_int_equal(pixel_at(0, 8.5), 0);
    show_line("{'text':'A','bold':1}", 0);
    assert_near(shown.high[0] - shown.low[0], 9 / 96.0, 0.001);
    show_line("'AAAA AAAAAAA'", 0); // Only the words that fit.
    assert_near(shown.high[0] - shown.low[0], 35 / 96.0, 0.001);
}

static void test_our_own_font(void **state) {
    (void)state;
    show_line("'e'", 0);
    const double top = shown.high[1], bottom = shown.low[1];
    show_line("'É'", 0);
    assert_near(shown.high[1], top + 3 / 96.0, 0.001);
    show_line("'ç'", 0);
    assert_true(shown.low[1] < bottom - 0.5 / 96);
    static const char *const alphabets[] = {
        "!#$%&()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~",
        "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿŁłŒœŠšŽžĞğİı",
        "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω"};
    for (size_t i = 0; i < BT_COUNT(alphabets); i++) {
        SHOW(text_of("{'id':'text_display','Pos':[8,8,8],'text':'%s'}", alphabets[i]));
        assert_int_equal(shown.frame.instance_count, 1);
        assert_string_equal(shown.warnings, "");
    }
    show_line("'字😀'", 0);
    assert_contains(shown.warnings, "U+1F600, U+5B57");
}

static void test_the_launchers_unifont(void **state) {
    (void)state;
    const char *hash = "0123456789abcdef0123456789abcdef01234567";
    put_text(in_save("../../assets/indexes/30.json"),
             text_of("{'objects':{'minecraft/font/unifont.zip':{'hash':'%s'}}}", hash));
    const char *hex = text_of("0001:%032d\n5B57:FFFF%060d\n5B58:%064d\n", 0, 0, 0);
    test_bytes font = {0};
    test_append(&font, hex, strlen(hex));
    test_zip_add(in_save(text_of("../../assets/objects/01/%s", hash)), "unifont_all.hex", font);
    show_line("'字'", 0);
    assert_string_equal(shown.warnings, "");
    assert_int_equal(pixel_at(3, 0.25), 0);
    assert_int_equal(pixel_at(3, 0.75), NOTHING);
}

static void test_text_displays(void **state) {
    (void)state;
    put_font();
    SHOW("{'id':'text_display','Pos':[8,8,8],'text':'AA A','line_width':20,'alignment':'left','background':-16776961}");
    assert_box(0.006, 8 - 9 * 0.025, 8, 8, 8 + 10 * 0.025, 8.5, 8);
    assert_int_equal(color_seen(7.9, 8.1, 9, 0, 0, -1), WHITE);
    assert_int_equal(color_seen(8.1, 8.1, 9, 0, 0, -1), BLUE);
    assert_int_equal(color_seen(7.9, 8.1, 7, 0, 0, 1), NOTHING);
    SHOW("{'id':'text_display','Pos':[8,8,8],'text':'A','billboard':'center'}", .camera.pitch = 90);
    assert_int_equal(color_seen(8, 9, 8.1, 0, -1, 0), WHITE);
}

static void test_bad_text_costs_one_entity(void **state) {
    (void)state;
    const char *cow = "{'id':'cow','Pos':[2,2,2]}";
    SHOW(cow, SIGN "'front_text':{'messages':['{`text`:','``','``','``']}}", STANDING, .version = VERSION_1_20);
    assert_int_equal(shown.frame.instance_count, 1);
    assert_contains(shown.warnings, "1 sign (text that is not JSON)");
    SHOW(text_of("%s,{'id':'text_display','Pos':[8,8,8],'text':'%05000d'}", cow, 0));
    assert_int_equal(shown.frame.instance_count, 1);
    assert_contains(shown.warnings, "limit of 4096 characters");
    const char *bomb = "''"; // Each level doubles the one inside.
    for (int i = 0; i < 60; i++)
        bomb = text_of("{'translate':'%%1$s%%1$s','with':[%s]}", bomb);
    SHOW(text_of("{'id':'text_display','Pos':[8,8,8],'text':%s}", bomb));
    assert_contains(shown.warnings, "components");
    SHOW("{'id':'Cow','Pos':[2,2,2],'CustomName':'[Shop','CustomNameVisible':1}", .version = TEST_1_12);
    assert_int_equal(shown.frame.instance_count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_places),
        STAGE_TEST(test_all_spellings_agree),
        STAGE_TEST(test_dyes_glow_and_styles),
        STAGE_TEST(test_our_own_font),
        STAGE_TEST(test_the_launchers_unifont),
        STAGE_TEST(test_text_displays),
        STAGE_TEST(test_bad_text_costs_one_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
