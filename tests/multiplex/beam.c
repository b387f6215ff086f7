// Racing the beam, through the engine's cartridge, on seeded random layouts.
#include "images.h"
#include "watch.h"

enum {
    ALL_BLUE = 0xAA,
    LAST_ROW = 84 * UNITS_PER_ROW, // for a whole 12x12 sprite
    LAST_PIXEL = 116 * UNITS_PER_PIXEL,
    TOP_PRIORITY = 3,
};

typedef struct trial {
    rig bench;
    image_set images;
} trial;

static trial start_trial(wv_model model, uint64_t seed) {
    trial self = {.bench = rig_open_engine(model)};
    self.bench.seed = seed;
    call_with(&self.bench, "beam_init", ALL_BLUE << 8, 0, 0);
    start_game(&self.bench, "mux_update", "beam_show");
    return self;
}

static void set_budget(trial *self, int reserve, uint8_t head_start) {
    put_word(&self->bench, rig_symbol(&self->bench, "beam_reserve"), reserve);
    wv_poke(self->bench.machine, rig_symbol(&self->bench, "beam_head_start"), head_start);
}

// The sheet's frames in turn, moving, anywhere on the screen.
static void scatter(trial *self, size_t count) {
    add_standard_sheet(&self->bench, &self->images);
    for (size_t i = 0; i < count; i++) {
        uint16_t record = spawn_at(&self->bench, self->images.descriptors[i % self->images.count],
                                   random_between(&self->bench, UNITS_PER_ROW, LAST_ROW - 32),
                                   random_between(&self->bench, 64, LAST_PIXEL - 128));
        set_moving(&self->bench, record);
    }
    call_with(&self->bench, "mux_sort", 0, 0, 0);
}

// No sprite gives way to one of a lower priority that is drawn before it.
static void check_priorities(void *context, const rig *bench, const scene *cast) {
    (void)context;
    unsigned lowest_drawn = TOP_PRIORITY;
    for (const model_sprite *sprite = cast->sprites; sprite < cast->sprites + cast->count;
         sprite++) {
        bool surely_seen = sprite->y >= 0 && sprite->y <= LAST_ROW && sprite->x >= 0 &&
                           sprite->x <= LAST_PIXEL &&
                           sprite->image != rig_symbol(bench, "image_blank");
        if (sprite->left_out) {
            assert_true(sprite->priority <= lowest_drawn);
        } else if (surely_seen && sprite->priority < lowest_drawn) {
            lowest_drawn = sprite->priority;
        }
    }
}

static watch_report finish_trial(trial *self, unsigned fields,
                                 void (*direct)(void *, rig *, const scene *)) {
    watch_plan plan = {
        .fields = fields, .direct = direct, .inspect = check_priorities, .context = self};
    watch_report report = watch(&self->bench, &plan);
    rig_close(&self->bench);
    assert_int_equal(report.wrong_fields, 0);
    return report;
}

static void twenty_four_of_the_standard_sheet_keep_up(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        trial self = start_trial(WV_DRAGON32, seed);
        set_budget(&self, 150, 10);
        scatter(&self, 24);
        watch_report report = finish_trial(&self, 400, bounce_off_edges);
        assert_flawless(&report);
        assert_int_equal(report.least_counted, 24);
    }
}

static void twenty_two_keep_up_by_default(void **state) {
    (void)state;
    trial self = start_trial(WV_DRAGON32, 5);
    scatter(&self, 22);
    watch_report report = finish_trial(&self, 400, bounce_off_edges);
    assert_flawless(&report);
}

static void three_rows_of_eight_fit_at_the_top(void **state) {
    (void)state;
    trial self = start_trial(WV_DRAGON32, 0);
    add_standard_sheet(&self.bench, &self.images);
    for (int i = 0; i < 24; i++) {
        spawn_at(&self.bench, self.images.descriptors[i % 8], i / 8 * 14 * UNITS_PER_ROW,
                 i % 8 * 15 * UNITS_PER_PIXEL);
    }
    call_with(&self.bench, "mux_sort", 0, 0, 0);
    watch_report report = finish_trial(&self, 10, NULL);
    assert_flawless(&report);
}

static void check_favourites(void *context, rig *bench, const scene *cast) {
    bounce_off_edges(context, bench, cast);
    for (size_t i = 0; i < cast->count; i += 4) {
        wv_poke(bench->machine, cast->sprites[i].record + SPRITE_PRIORITY, 1);
        assert_int_equal(wv_peek(bench->machine, cast->sprites[i].record + SPRITE_MISSES), 0);
    }
}

static void too_many_take_turns_and_the_rate_holds(void **state) {
    (void)state;
    for (size_t count = 25; count <= 31; count += 3) {
        trial self = start_trial(WV_DRAGON32, count);
        set_budget(&self, 200, 0);
        scatter(&self, count);
        watch_report report = finish_trial(&self, 200, check_favourites);
        print_message("%zu sprites: %.1f shown, %u fields repeated\n", count,
                      (double)count - report.left_out / 200.0, report.repeated_fields);
        assert_true(report.left_out > 0);
        assert_true(report.least_counted >= 12);
        assert_in_range(report.repeated_fields, 0, 3);
        assert_in_range(report.longest_absence, 1, 4);
    }
}

static void too_many_on_the_top_row_take_turns(void **state) {
    (void)state;
    trial self = start_trial(WV_COCO2, 0);
    add_standard_sheet(&self.bench, &self.images);
    for (int i = 0; i < 14; i++) {
        spawn_at(&self.bench, self.images.descriptors[i % 8], 0, i * 8 * UNITS_PER_PIXEL);
    }
    watch_report report = finish_trial(&self, 50, NULL);
    assert_in_range(report.left_out, 3 * 50, 6 * 50);
    assert_int_equal(report.longest_absence, 1);
    assert_int_equal(report.repeated_fields, 0);
}

static void thin_the_crowd(void *context, rig *bench, const scene *cast) {
    bounce_off_edges(context, bench, cast);
    if (cast->count > 20) {
        call_with(bench, "sprite_free", 0, cast->sprites[0].record, 0);
    }
    if (named_byte(bench, "mux_frame") > 70) {
        assert_int_equal(named_byte(bench, "mux_left_out"), 0);
    }
}

static void every_sprite_comes_back_when_the_crowd_goes(void **state) {
    (void)state;
    trial self = start_trial(WV_DRAGON32, 9);
    scatter(&self, POOL_SPRITES);
    assert_true(finish_trial(&self, 200, thin_the_crowd).left_out > 0);
}

// Every frame is a new layout in a band of random height, which is often near the top, where the
// beam is close. Sprites come and go, cross the edges, and play sounds.
static void shuffle(void *context, rig *bench, const scene *cast) {
    trial *self = context;
    int top = random_between(bench, -20, 30) * UNITS_PER_ROW;
    int bottom = top + (1 << random_between(bench, 2, 12));
    int overhang = random_between(bench, 0, 1) * 30 * UNITS_PER_PIXEL;
    for (const model_sprite *sprite = cast->sprites; sprite < cast->sprites + cast->count;
         sprite++) {
        put_word(bench, sprite->record + SPRITE_Y, random_between(bench, top, bottom));
        put_word(bench, sprite->record + SPRITE_X,
                 random_between(bench, -overhang, LAST_PIXEL + overhang));
        put_word(bench, sprite->record + SPRITE_IMAGE, random_image(bench, &self->images));
        wv_poke(bench->machine, sprite->record + SPRITE_PRIORITY, test_random(&bench->seed) % 4);
    }
    if (cast->count > 0 && random_between(bench, 0, 40) < (int)cast->count) {
        call_with(bench, "sprite_free", 0,
                  cast->sprites[test_random(&bench->seed) % cast->count].record, 0);
    } else {
        spawn_at(bench, self->images.descriptors[0], top, 0);
    }
    if (one_in(bench, 16)) {
        put_word(bench, GAME_SCRATCH, 8 << 8 | random_between(bench, 1, 9));
        call_with(bench, "sound_play", 0, 0, GAME_SCRATCH);
    }
}

static wv_sprite_options random_options(rig *bench, int widest, int tallest) {
    bool tuned = one_in(bench, 3);
    return (wv_sprite_options){
        .width = tuned ? 12 : (uint32_t)random_between(bench, 1, widest),
        .height = tuned ? 12 : (uint32_t)random_between(bench, 1, tallest),
        .method = test_random(&bench->seed) % 3,
        .edges = test_random(&bench->seed) % 2,
    };
}

static void any_layout_of_any_images_comes_out_whole(void **state) {
    (void)state;
    unsigned left_out = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        trial self = start_trial((wv_model)(seed % WV_MODEL_COUNT), seed);
        set_budget(&self, 0, seed % 2 * 10);
        if (seed < 4) {
            add_standard_sheet(&self.bench, &self.images);
        }
        while (self.images.count < 6) {
            add_random_image(&self.bench, &self.images,
                             random_options(&self.bench, seed < 8 ? 13 : 24, seed < 8 ? 12 : 20));
        }
        self.images.descriptors[self.images.count++] = rig_symbol(&self.bench, "image_blank");
        left_out += finish_trial(&self, 250, shuffle).left_out;
    }
    assert_true(left_out > 0);
}

// The plan is only as good as its figures for sprite_draw.
static void no_draw_takes_longer_than_planned(void **state) {
    (void)state;
    enum {
        THROUGH_THE_RECORD = 24 // cycles from a step's routine to sprite_draw
    };
    trial self = start_trial(WV_DRAGON32, 1);
    uint16_t record = spawn_at(&self.bench, 0, 0, 0);
    for (int i = 0; i < 120; i++) {
        wv_sprite_options options = random_options(&self.bench, 24, i % 10 ? 8 : 24);
        self.images = (image_set){.count = 0};
        add_random_image(&self.bench, &self.images, options);
        put_word(&self.bench, record + SPRITE_IMAGE, self.images.descriptors[0]);
        for (int x = -25; x < 130; x += x == 3 ? 98 : 1) {
            static const int rows[] = {-1, 0, 85, 95};
            put_word(&self.bench, record + SPRITE_Y,
                     rows[test_random(&self.bench.seed) % COUNT_OF(rows)] * UNITS_PER_ROW);
            put_word(&self.bench, record + SPRITE_X, x * UNITS_PER_PIXEL);
            call_with(&self.bench, "beam_draw_cycles", 0, record, 0);
            wv_registers planned = wv_machine_registers(self.bench.machine);
            assert_in_range(call_with(&self.bench, "sprite_draw", 0, record, 0) +
                                THROUGH_THE_RECORD,
                            0, (unsigned)(planned.a << 8 | planned.b));
        }
    }
    rig_close(&self.bench);
}

static void nothing_outside_the_screen_is_erased(void **state) {
    (void)state;
    trial self = start_trial(WV_DRAGON32, 3);
    add_standard_sheet(&self.bench, &self.images);
    const uint16_t guards[] = {SCREEN_0 - 1, SCREEN_0 + SCREEN_BYTES};
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        wv_poke(self.bench.machine, guards[i], 0x5C);
    }
    for (int corner = 0; corner < 4; corner++) {
        spawn_at(&self.bench, self.images.descriptors[0], corner / 2 * (LAST_ROW + 64) - 32,
                 corner % 2 * (LAST_PIXEL + 64) - 64);
    }
    assert_int_equal(watch(&self.bench, &(watch_plan){.fields = 5}).wrong_fields, 0);
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        assert_int_equal(wv_peek(self.bench.machine, guards[i]), 0x5C);
    }
    rig_close(&self.bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_four_of_the_standard_sheet_keep_up),
        cmocka_unit_test(twenty_two_keep_up_by_default),
        cmocka_unit_test(three_rows_of_eight_fit_at_the_top),
        cmocka_unit_test(too_many_take_turns_and_the_rate_holds),
        cmocka_unit_test(too_many_on_the_top_row_take_turns),
        cmocka_unit_test(every_sprite_comes_back_when_the_crowd_goes),
        cmocka_unit_test(any_layout_of_any_images_comes_out_whole),
        cmocka_unit_test(no_draw_takes_longer_than_planned),
        cmocka_unit_test(nothing_outside_the_screen_is_erased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
