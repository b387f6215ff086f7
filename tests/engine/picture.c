#include "engine/picture.h"

enum { KIND_ADDRESS = 0x0300 };

picture random_picture(rig *bench, int width, int height) {
    picture art = {.width = width, .height = height};
    unsigned colours = bench->mode == WV_SCREEN_256X192 ? 2 : 4;
    for (int at = 0; at < width * height; at++) {
        bool is_corner = (at % width == 0 || at % width == width - 1) &&
                         (at < width || at / width == height - 1);
        uint32_t value = test_random(&bench->seed) % (is_corner ? 4 : 6);
        art.pixels[at] = (uint8_t)(value < 4 ? value % colours : WV_SPRITE_CLEAR);
    }
    return art;
}

uint16_t load_sheet(rig *bench, const wv_sheet *sheet, wv_sprite_options options) {
    wv_sprite sprite;
    wv_error error;
    options.name = "art";
    options.mode = bench->mode;
    assert_int_equal(wv_sprite_make(sheet, &options, &sprite, &error), WV_OK);
    rig_assemble(bench, ART_ADDRESS, sprite.source);
    wv_sprite_free(&sprite);
    return rig_symbol(bench, "art_0");
}

uint16_t load_picture(rig *bench, const picture *art, wv_sprite_method method,
                      wv_sprite_edges edges) {
    wv_sheet sheet = {art->pixels, (uint32_t)art->width, (uint32_t)art->height};
    return load_sheet(
        bench, &sheet,
        (wv_sprite_options){
            .width = sheet.width, .height = sheet.height, .method = method, .edges = edges});
}

void model_draw_in(wv_screen_mode mode, uint8_t *screen, const picture *art, int x, int y) {
    int bits = mode == WV_SCREEN_256X192 ? 1 : 2;
    for (int row = y; row < y + art->height; row++) {
        for (int column = x; column < x + art->width; column++) {
            int pixel = art->pixels[(row - y) * art->width + column - x];
            if (pixel != WV_SPRITE_CLEAR && row >= 0 && row < screen_height(mode) && column >= 0 &&
                column < screen_width(mode)) {
                uint8_t *byte = &screen[row * ROW_BYTES + column * bits / 8];
                int shift = 8 - bits - column * bits % 8;
                *byte = (uint8_t)((*byte & ~(((1 << bits) - 1) << shift)) | pixel << shift);
            }
        }
    }
}

void model_draw(uint8_t *screen, const picture *art, int x, int y) {
    model_draw_in(WV_SCREEN_128X96, screen, art, x, y);
}

int model_pixel(wv_screen_mode mode, const uint8_t *rows, int stride, int x, int y) {
    int bits = mode == WV_SCREEN_256X192 ? 1 : 2;
    return rows[y * stride + x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

uint16_t field_of(const rig *bench, uint16_t record, const char *field) {
    return (uint16_t)(record + rig_symbol(bench, field));
}

uint16_t spawn_still(rig *bench, uint16_t image, int x, int y) {
    static const char *const routines[] = {"KIND_BEHAVE", "KIND_HIT", "KIND_LEAVE"};
    for (uint16_t at = KIND_ADDRESS; at < field_of(bench, KIND_ADDRESS, "KIND_SIZE"); at += 2) {
        rig_set_word(bench, at, 0);
    }
    for (size_t index = 0; index < COUNT_OF(routines); index++) {
        rig_set_word(bench, field_of(bench, KIND_ADDRESS, routines[index]),
                     rig_symbol(bench, "sprite_idle"));
    }
    wv_registers registers = rig_junk(bench);
    registers.u = KIND_ADDRESS;
    rig_call(bench, "sprite_spawn", &registers);
    assert_int_not_equal(registers.x, 0);
    rig_set_word(bench, field_of(bench, registers.x, "SPRITE_IMAGE"), image);
    rig_set_word(bench, field_of(bench, registers.x, "SPRITE_X"),
                 (uint16_t)(x * x_scale(bench->mode)));
    rig_set_word(bench, field_of(bench, registers.x, "SPRITE_Y"), (uint16_t)(y * Y_SCALE));
    return registers.x;
}
