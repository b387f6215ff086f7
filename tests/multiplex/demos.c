// The five demos, field by field against the model, and the figures that they are there to show.
#include "watch.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIELDS = 3000,
    BRIEF = 300,
};

typedef struct demo {
    const char *name;
    const char *first_image; // NULL without the card
    unsigned sprites, slots;
} demo;

static const demo beam = {"beam", NULL, 24, 0};
static const demo zones = {"zones", "clownfish", 32, 5};
static const demo dynamic = {"dynamic", "wings_up", 32, 6};
static const demo batched = {"batched", "aliens", 64, 7};
static const demo jump = {"jump", "hero", 0, 7};

static watch_report watch_and_close(const demo *which, rig *bench, watch_plan plan) {
    wv_sprite_card *card = which->first_image ? plug_in_card(bench) : NULL;
    plan.card_images = which->first_image ? rig_symbol(bench, which->first_image) : 0;
    watch_report report = watch(bench, &plan);
    if (which->slots != 0) {
        assert_int_equal(named_byte(bench, "CARD_RING"), 8 - which->slots);
    }
    wv_sprite_card_destroy(card);
    rig_close(bench);
    return report;
}

static watch_report watch_demo(const demo *which, wv_model model, watch_plan plan) {
    rig bench = rig_open_demo(model, which->name);
    return watch_and_close(which, &bench, plan);
}

static watch_report check_demo(const demo *which) {
    watch_report report = watch_demo(which, WV_DRAGON32, (watch_plan){.fields = FIELDS});
    print_message("%s: at worst %u cycles free and %u interrupts\n", which->name, report.least_free,
                  report.most_interrupts);
    assert_flawless(&report);
    assert_true(report.least_counted >= which->sprites);
    return report;
}

static void beam_shows_24_sprites(void **state) {
    (void)state;
    check_demo(&beam);
}

static void zones_shows_32_from_5_slots(void **state) {
    (void)state;
    assert_int_equal(check_demo(&zones).most_interrupts, 8);
}

static void dynamic_shows_32_from_6_slots(void **state) {
    (void)state;
    check_demo(&dynamic);
}

static void batched_shows_64_from_7_slots_with_a_quarter_free(void **state) {
    (void)state;
    assert_true(check_demo(&batched).least_free >= PAL_CYCLES / 4);
}

static void every_demo_is_whole_on_the_other_machines(void **state) {
    (void)state;
    const demo *demos[] = {&beam, &zones, &dynamic, &batched, &jump};
    for (size_t i = 0; i < COUNT_OF(demos); i++) {
        for (wv_model model = WV_DRAGON64; model <= WV_COCO2; model++) {
            watch_report report = watch_demo(demos[i], model, (watch_plan){.fields = BRIEF});
            assert_flawless(&report);
        }
    }
}

// The wyvern's parts are the first six sprites.
static void check_wyvern(void *context, const rig *bench, const scene *cast) {
    (void)bench;
    static const int rows[] = {0, 0, 0, 0, 1, 1};
    static const int columns[] = {0, 1, 2, 3, 1, 2};
    const model_sprite *part = cast->sprites;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(part[i].y - part[0].y, rows[i] * 12 * UNITS_PER_LINE);
        assert_int_equal(part[i].x - part[0].x, columns[i] * 12 * UNITS_PER_CARD_PIXEL);
    }
    bool *visited = context;
    visited[part[0].y / UNITS_PER_LINE] = true;
}

static void the_wyvern_rises_and_falls_in_one_piece(void **state) {
    (void)state;
    bool visited[WV_PICTURE_HEIGHT] = {false};
    watch_plan plan = {.fields = BRIEF, .inspect = check_wyvern, .context = visited};
    watch_report report = watch_demo(&dynamic, WV_DRAGON32, plan);
    assert_flawless(&report);
    assert_true(visited[2] && visited[60]);
}

static void hold_space(void *context, rig *bench, const scene *cast) {
    (void)context;
    (void)cast;
    wv_machine_set_key(bench->machine, WV_KEY_SPACE, true);
}

static void beam_under_overload_stays_whole(void **state) {
    (void)state;
    watch_plan plan = {.fields = BRIEF, .direct = hold_space};
    watch_report report = watch_demo(&beam, WV_DRAGON32, plan);
    assert_int_equal(report.wrong_fields, 0);
    assert_true(report.left_out > BRIEF);
    assert_in_range(report.repeated_fields, 0, 10);
}

// The jumping game

typedef struct game {
    unsigned frame;
    unsigned frames_by_method[3];
    unsigned score;
    int hero_left, hero_right, hero_top;
    void (*play)(wv_machine *machine, unsigned frame);
} game;

static void play_frame(void *context, rig *bench, const scene *cast) {
    game *record = context;
    record->play(bench->machine, record->frame++);
    const model_sprite *hero = &cast->sprites[0];
    record->hero_left = hero->x < record->hero_left ? hero->x : record->hero_left;
    record->hero_right = hero->x > record->hero_right ? hero->x : record->hero_right;
    record->hero_top = hero->y < record->hero_top ? hero->y : record->hero_top;
    record->score = rig_word(bench, rig_symbol(bench, "score") + 1);

    static const char *const handlers[] = {"card_zone_interrupt", "card_dynamic_interrupt",
                                           "card_batch_interrupt"};
    uint16_t handler = rig_word(bench, rig_symbol(bench, "card_handler"));
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        record->frames_by_method[i] += handler == rig_symbol(bench, handlers[i]);
    }
}

static game play_jump(wv_model model, unsigned fields, void (*play)(wv_machine *, unsigned)) {
    game record = {.hero_left = 0x7FFF, .hero_top = 0x7FFF, .play = play};
    watch_plan plan = {.fields = fields, .direct = play_frame, .context = &record};
    watch_report report = watch_demo(&jump, model, plan);
    assert_flawless(&report);
    return record;
}

static void tap_enter(wv_machine *machine, unsigned frame) {
    wv_machine_set_key(machine, WV_KEY_ENTER, frame % 100 >= 95);
}

static void jump_plays_itself_by_each_method(void **state) {
    (void)state;
    game record = play_jump(WV_DRAGON32, FIELDS, tap_enter);
    for (size_t i = 0; i < COUNT_OF(record.frames_by_method); i++) {
        assert_in_range(record.frames_by_method[i], 950, 1050);
    }
    assert_true(record.score >= 0x0200); // every coin, at ten points each
}

static void run_left_by_keys(wv_machine *machine, unsigned frame) {
    wv_machine_set_key(machine, WV_KEY_LEFT, true);
    wv_machine_set_key(machine, WV_KEY_SPACE, frame == 30);
}

static void run_left_by_joystick(wv_machine *machine, unsigned frame) {
    wv_joystick stick = {.x = 0, .y = WV_JOYSTICK_CENTRE, .fire = frame == 30};
    wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, stick);
}

static void jump_obeys_keys_and_joystick(void **state) {
    (void)state;
    for (wv_model model = WV_DRAGON32; model < WV_MODEL_COUNT; model++) {
        for (int joystick = 0; joystick < 2; joystick++) {
            game record = play_jump(model, 100, joystick ? run_left_by_joystick : run_left_by_keys);
            assert_in_range(record.hero_left / UNITS_PER_CARD_PIXEL, 0, 1);
            assert_in_range(record.hero_right / UNITS_PER_CARD_PIXEL, 16, 18);
            assert_in_range(record.hero_top / UNITS_PER_LINE, 164 - 48, 164 - 32);
        }
    }
}

// The comparison must be able to fail.

static void without_the_wait_the_beam_tears_sprites(void **state) {
    (void)state;
    rig bench = rig_open_demo(WV_DRAGON32, beam.name);
    uint8_t cartridge[WV_ROM_SIZE];
    memcpy(cartridge, bench.rom->bytes, bench.rom->size);
    cartridge[rig_symbol(&bench, "beam_wait") - bench.rom->address] = 0x39; // RTS
    wv_machine_set_cartridge(bench.machine, cartridge, bench.rom->size, true);
    watch_report report = watch_and_close(&beam, &bench, (watch_plan){.fields = BRIEF});
    assert_true(report.torn_fields > BRIEF / 10);
}

static void load_slots_early(void *context, rig *bench, const scene *cast) {
    (void)cast;
    put_word(bench, rig_symbol(bench, "card_lead"), *(const int *)context * UNITS_PER_LINE);
}

static void reusing_a_slot_early_cuts_sprites_short(void **state) {
    (void)state;
    const demo *demos[] = {&zones, &dynamic, &batched};
    for (size_t i = 0; i < COUNT_OF(demos); i++) {
        int lead = 12;
        watch_plan plan = {.fields = BRIEF, .direct = load_slots_early, .context = &lead};
        assert_true(watch_demo(demos[i], WV_DRAGON32, plan).torn_fields > BRIEF / 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beam_shows_24_sprites),
        cmocka_unit_test(zones_shows_32_from_5_slots),
        cmocka_unit_test(dynamic_shows_32_from_6_slots),
        cmocka_unit_test(batched_shows_64_from_7_slots_with_a_quarter_free),
        cmocka_unit_test(every_demo_is_whole_on_the_other_machines),
        cmocka_unit_test(the_wyvern_rises_and_falls_in_one_piece),
        cmocka_unit_test(beam_under_overload_stays_whole),
        cmocka_unit_test(jump_plays_itself_by_each_method),
        cmocka_unit_test(jump_obeys_keys_and_joystick),
        cmocka_unit_test(without_the_wait_the_beam_tears_sprites),
        cmocka_unit_test(reusing_a_slot_early_cuts_sprites_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
