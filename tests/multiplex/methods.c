// The card's three methods, through the engine's cartridge, on seeded random layouts.
#include "images.h"
#include "watch.h"

enum {
    ZONES,
    DYNAMIC,
    BATCHED,
    METHODS,
};

enum {
    SLOTS = 8,
    LANES = 7,
    SIDE = 12,
    LAST_LINE = (WV_PICTURE_HEIGHT - SIDE) * UNITS_PER_LINE, // for a whole sprite
    LAST_PIXEL = (WV_PICTURE_WIDTH - SIDE) * UNITS_PER_CARD_PIXEL,
};

// The manual's table: the least lines from one sprite's top to the next's, for 1 to 8 slots.
static const int pitches[METHODS][SLOTS] = {
    [ZONES] = {14, 14, 15, 16, 17, 17, 18, 19},
    [DYNAMIC] = {14, 14, 15, 16, 17, 18, 19, 21},
    [BATCHED] = {14, 14, 14, 15, 16, 16, 17, 18},
};

typedef struct trial {
    rig bench;
    wv_sprite_card *card;
    image_set images;
    int method, slots, bands;
    uint16_t player; // 0 if there is none
} trial;

static void choose(trial *self, int method, int slots, int bands) {
    self->method = method;
    self->slots = slots;
    self->bands = bands;
    call_with(&self->bench, "card_method", (unsigned)(method << 8 | slots), 0, 0);
    call_with(&self->bench, "card_bands", (unsigned)bands, 0, 0);
}

static trial start_trial(wv_model model, uint64_t seed, int method, int slots) {
    trial self = {.bench = rig_open_engine(model), .method = method, .slots = slots, .bands = 6};
    self.bench.seed = seed;
    self.card = plug_in_card(&self.bench);
    self.images = upload_card_images(&self.bench);
    call_with(&self.bench, "card_init", 0, 0, 0);
    call_with(&self.bench, "card_method", (unsigned)(method << 8 | slots), 0, 0);
    start_game(&self.bench, "mux_update", "card_show");
    return self;
}

static uint16_t spawn(trial *self, int y, int x) {
    return spawn_at(&self->bench, random_image(&self->bench, &self->images), y, x);
}

static void add_player(trial *self, int y) {
    self->player = spawn(self, y, 0);
    call_with(&self->bench, "card_reserve", 0, self->player, 0);
}

// Whether the sprite needs a multiplexed slot at some time in the `lines` lines from `first`. It
// takes one some lines above its top, to be loaded, and gives it back as its last line begins.
static bool needs_slot(const trial *self, const model_sprite *sprite, int first, int lines) {
    int top = floor_divide(sprite->y, UNITS_PER_LINE);
    int left = floor_divide(sprite->x, UNITS_PER_CARD_PIXEL);
    return sprite->record != self->player && top > -SIDE && top < WV_PICTURE_HEIGHT &&
           left > -SIDE && left < WV_PICTURE_WIDTH && top < first + lines &&
           top + pitches[self->method][self->slots - 1] > first;
}

static bool is_in_a_crowd(const trial *self, const scene *cast, const model_sprite *sprite) {
    int lines = self->method == ZONES ? (WV_PICTURE_HEIGHT - 1) / self->bands + 1 : 1;
    for (int first = self->method == ZONES ? 0 : -SIDE; first < WV_PICTURE_HEIGHT; first += lines) {
        if (needs_slot(self, sprite, first, lines)) {
            int wanted = 0;
            for (size_t i = 0; i < cast->count; i++) {
                wanted += needs_slot(self, &cast->sprites[i], first, lines);
            }
            if (wanted > self->slots) {
                return true;
            }
        }
    }
    return false;
}

static void check_slots_were_short(void *context, const rig *bench, const scene *cast) {
    (void)bench;
    for (size_t i = 0; i < cast->count; i++) {
        assert_true(!cast->sprites[i].left_out || is_in_a_crowd(context, cast, &cast->sprites[i]));
    }
}

static watch_report finish_trial(trial *self, unsigned fields,
                                 void (*direct)(void *, rig *, const scene *)) {
    watch_plan plan = {.fields = fields,
                       .card_images = GAME_IMAGES,
                       .direct = direct,
                       .inspect = check_slots_were_short,
                       .context = self};
    watch_report report = watch(&self->bench, &plan);
    wv_sprite_card_destroy(self->card);
    rig_close(&self->bench);
    assert_int_equal(report.wrong_fields, 0);
    return report;
}

// Every frame is a new layout, often with sprites on just a few lines. Sprites come and go and lie
// off every edge, and now and then the method changes.
static void shuffle(void *context, rig *bench, const scene *cast) {
    trial *self = context;
    int step = one_in(bench, 2) ? 1 : random_between(bench, 11, 24) * UNITS_PER_LINE;
    int offset = random_between(bench, -40 * UNITS_PER_LINE, 0);
    for (const model_sprite *sprite = cast->sprites; sprite < cast->sprites + cast->count;
         sprite++) {
        int y = offset + random_between(bench, 0, 250 * UNITS_PER_LINE) / step * step;
        int x = random_between(bench, -20 * UNITS_PER_CARD_PIXEL, 270 * UNITS_PER_CARD_PIXEL);
        bool far_away = one_in(bench, 50);
        put_word(bench, sprite->record + SPRITE_Y, far_away ? (int)test_random(&bench->seed) : y);
        put_word(bench, sprite->record + SPRITE_X, x);
    }
    if (cast->count > 1 && random_between(bench, 0, 12 * self->slots) < (int)cast->count) {
        size_t victim = 1 + test_random(&bench->seed) % (cast->count - 1);
        call_with(bench, "sprite_free", 0, cast->sprites[victim].record, 0);
    } else if (cast->count < POOL_SPRITES - 1) {
        spawn(self, 0, 0);
    }
    if (one_in(bench, 8)) {
        choose(self, random_between(bench, 0, METHODS - 1), self->slots,
               random_between(bench, 1, 16));
    }
}

static void random_layouts_lose_a_sprite_only_to_a_crowd(void **state) {
    (void)state;
    for (int slots = 1; slots <= SLOTS; slots++) {
        trial self = start_trial((wv_model)(slots % WV_MODEL_COUNT), (uint64_t)slots, ZONES, slots);
        if (slots < SLOTS) {
            add_player(&self, 0);
        }
        self.images.descriptors[self.images.count++] = rig_symbol(&self.bench, "image_blank");
        for (int i = 0; i < 5 * slots; i++) {
            spawn(&self, 0, 0);
        }
        assert_true(finish_trial(&self, 500, shuffle).left_out > 0);
    }
}

// Calls that take the longest instruction there is, over and over, to delay the interrupts.
static void keep_busy(trial *self, uint16_t record) {
    // LDB #200, PSHS and PULS all but PC, DECB, BNE and RTS.
    static const uint8_t code[] = {0xC6, 200, 0x34, 0x7F, 0x35, 0x7F, 0x5A, 0x26, 0xF9, 0x39};
    wv_machine_load_ram(self->bench.machine, GAME_SCRATCH, code, sizeof code);
    put_word(&self->bench, record + SPRITE_BEHAVE, GAME_SCRATCH);
}

static void sink_a_line(void *context, rig *bench, const scene *cast) {
    (void)context;
    for (size_t i = 0; i < cast->count; i++) {
        put_word(bench, cast->sprites[i].record + SPRITE_Y, cast->sprites[i].y + UNITS_PER_LINE);
    }
}

// The hardest case for an interrupt: every slot is wanted again on the same line, and as soon as
// the manual allows. The rows sink right off the screen.
static void full_rows_at_the_least_pitch_are_whole(void **state) {
    (void)state;
    for (int method = ZONES; method < METHODS; method++) {
        for (int slots = 1; slots <= SLOTS; slots++) {
            trial self = start_trial(WV_DRAGON32, 0, method, slots);
            int pitch = method == ZONES ? 64 : pitches[method][slots - 1];
            for (int i = 0; i < 3 * slots; i++) {
                uint16_t record = spawn(&self, (150 - i / slots * pitch) * UNITS_PER_LINE,
                                        i % slots * 20 * UNITS_PER_CARD_PIXEL);
                if (i < 2) {
                    keep_busy(&self, record);
                }
            }
            assert_int_equal(finish_trial(&self, 100, sink_a_line).left_out, 0);
        }
    }
}

static void a_crowd_takes_turns_around_the_player(void **state) {
    (void)state;
    static const unsigned crowds[] = {6, 10, 16};
    for (int method = ZONES; method < METHODS; method++) {
        for (size_t i = 0; i < COUNT_OF(crowds); i++) {
            trial self = start_trial(WV_DRAGON32, i, method, 5);
            add_player(&self, 100 * UNITS_PER_LINE);
            for (unsigned n = 0; n < crowds[i]; n++) {
                spawn(&self, random_between(&self.bench, 100, 103) * UNITS_PER_LINE,
                      (int)n * 14 * UNITS_PER_CARD_PIXEL);
            }
            watch_report report = finish_trial(&self, 60, NULL);
            assert_int_equal(report.repeated_fields, 0);
            assert_int_equal(report.left_out, 60 * (crowds[i] - 5));
            assert_int_equal(report.longest_absence, (crowds[i] - 1) / 5);
        }
    }
}

static void play_a_sound(void *context, rig *bench, const scene *cast) {
    (void)context;
    (void)cast;
    put_word(bench, GAME_SCRATCH, 8 << 8 | 30);
    call_with(bench, "sound_play", 0, 0, GAME_SCRATCH);
}

static void the_game_keeps_its_field_interrupt_and_its_sound(void **state) {
    (void)state;
    enum {
        PIA0_B_CONTROL = 0xFF03,
        FIELD_COUNT = 0x0112, // which the boot ROM's handler keeps
    };
    trial self = start_trial(WV_DRAGON32, 0, BATCHED, 2);
    for (int i = 0; i < 12; i++) {
        set_moving(&self.bench, spawn(&self, i * 15 * UNITS_PER_LINE, 0));
    }
    wv_poke(self.bench.machine, PIA0_B_CONTROL, 0x35);
    wv_registers registers = wv_machine_registers(self.bench.machine);
    registers.cc &= (uint8_t)~WV_CC_I;
    wv_machine_set_registers(self.bench.machine, &registers);
    put_word(&self.bench, FIELD_COUNT, 0);
    watch_plan plan = {.fields = 100, .card_images = GAME_IMAGES, .direct = play_a_sound};
    watch_report report = watch(&self.bench, &plan);
    assert_int_equal(report.wrong_fields + report.repeated_fields, 0);
    assert_in_range(rig_word(&self.bench, FIELD_COUNT), 100, 102);
    wv_sprite_card_destroy(self.card);
    rig_close(&self.bench);
}

static void replace_player(void *context, rig *bench, const scene *cast) {
    trial *self = context;
    if (self->player == cast->sprites[0].record) {
        call_with(bench, "sprite_free", 0, self->player, 0);
        self->player = 0;
    } else if (cast->count < 8) {
        spawn(self, 0, (int)cast->count * 14 * UNITS_PER_CARD_PIXEL); // in the player's old record
    }
}

static void a_freed_player_gives_up_its_slot(void **state) {
    (void)state;
    trial self = start_trial(WV_DRAGON32, 0, BATCHED, 7);
    add_player(&self, 0);
    spawn(&self, 0, 0);
    assert_true(finish_trial(&self, 20, replace_player).left_out > 0);
}

// The first sprites lead the lanes. A lane turns as one, when its first or its last sprite
// reaches an edge.
static void bounce_lanes(void *context, rig *bench, const scene *cast) {
    int speeds[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        const model_sprite *first = &cast->sprites[lane];
        const model_sprite *last = first + (cast->count - 1 - lane) / LANES * LANES;
        int speed = signed_word(bench, first->record + SPRITE_VY);
        speeds[lane] = first->y + speed < 0 || last->y + speed > LAST_LINE ? -speed : speed;
    }
    bounce_off_edges(context, bench, cast);
    for (size_t i = 0; i < cast->count; i++) {
        put_word(bench, cast->sprites[i].record + SPRITE_VY, speeds[i % LANES]);
    }
}

// Seven lanes that each move at a speed of their own, so that the order changes all the time.
// A lane's sprites are at least `spacing` lines apart, which lets them share a slot.
static watch_report run_lanes(const char *update, int method, int count, int spacing) {
    trial self = start_trial(WV_DRAGON32, 1, method, LANES);
    choose(&self, method, LANES, 12);
    start_game(&self.bench, update, "card_show");
    for (int i = 0; i < count; i++) {
        int lane = i % LANES;
        int lane_spacing = spacing * UNITS_PER_LINE + lane * spacing / 4;
        int y = i / LANES * lane_spacing + (1 + 3 * lane) * UNITS_PER_LINE;
        uint16_t record = spawn(&self, y, random_between(&self.bench, 64, LAST_PIXEL - 64));
        set_moving(&self.bench, record);
        put_word(&self.bench, record + SPRITE_VY, (lane % 2 ? 1 : -1) * (2 + lane));
    }
    call_with(&self.bench, "mux_sort", 0, 0, 0);
    watch_report report = finish_trial(&self, 1000, bounce_lanes);
    print_message("%d sprites, %s, method %d: %u cycles free, at worst %u; %u interrupts\n", count,
                  update, method, report.mean_free, report.least_free, report.most_interrupts);
    assert_flawless(&report);
    assert_int_equal(report.least_counted, count);
    return report;
}

// Everything counts as used here but the wait and, with mux_update, each behaviour's own RTS.
static void batched_30_from_7_leaves_two_thirds_free(void **state) {
    (void)state;
    assert_true(run_lanes("mux_move", BATCHED, 30, 34).least_free >= PAL_CYCLES * 2 / 3);

    // mux_update adds only the call of each behaviour and the count of each animation.
    unsigned calling_and_animating = 30 * 21;
    assert_true(run_lanes("mux_update", BATCHED, 30, 34).mean_free + calling_and_animating >=
                PAL_CYCLES * 2 / 3);
}

static void batched_64_from_7_leaves_a_quarter_free(void **state) {
    (void)state;
    assert_true(run_lanes("mux_move", BATCHED, 64, 17).least_free >= PAL_CYCLES / 4);
}

static void batching_takes_the_fewest_interrupts(void **state) {
    (void)state;
    assert_int_equal(run_lanes("mux_move", ZONES, 30, 34).most_interrupts, 12);
    assert_int_equal(run_lanes("mux_move", DYNAMIC, 30, 34).most_interrupts, 1 + 30 - 7);
    assert_in_range(run_lanes("mux_move", BATCHED, 30, 34).most_interrupts, 5, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_layouts_lose_a_sprite_only_to_a_crowd),
        cmocka_unit_test(full_rows_at_the_least_pitch_are_whole),
        cmocka_unit_test(a_crowd_takes_turns_around_the_player),
        cmocka_unit_test(the_game_keeps_its_field_interrupt_and_its_sound),
        cmocka_unit_test(a_freed_player_gives_up_its_slot),
        cmocka_unit_test(batched_30_from_7_leaves_two_thirds_free),
        cmocka_unit_test(batched_64_from_7_leaves_a_quarter_free),
        cmocka_unit_test(batching_takes_the_fewest_interrupts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
