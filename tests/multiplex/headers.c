// The cycles and kept registers in the header of each routine in the multiplexers' jump table.
#include "engine/contract.h"
#include "images.h"

#include <wyvern/debug.h>

static const char COMMON[] = "roms/multiplex/mux_common.inc";
static const char BEAM[] = "roms/multiplex/beam.inc";
static const char CARD[] = "roms/multiplex/card.inc";

// What a header leaves out: interrupts, the wait, and the routines of the game's images.
typedef struct aside {
    uint16_t wait, wait_end;
    bool in_interrupt;
    term *cycles;
} aside;

static void set_aside(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    aside *self = context;
    self->in_interrupt |= step->kind == WV_STEP_FIRQ;
    if (self->in_interrupt || (step->from >= self->wait && step->from < self->wait_end) ||
        (step->from >= GAME_IMAGES && step->from < GAME_SCRATCH)) {
        self->cycles->value += step->cycles;
    }
    self->in_interrupt &= step->flow != WV_FLOW_RETURN;
}

// Calls the routine with junk but for D and X. `wait` names its wait, or is NULL. FIRQ is masked
// unless there is a wait.
static void check_call(contract *routine, unsigned d, unsigned x, term count, const char *wait) {
    rig *bench = routine->bench;
    term terms[] = {{"", 0}, count, {NULL, 0}};
    aside left_out = {.cycles = &terms[0]};
    wv_registers registers = rig_junk(bench);
    set_d(&registers, (uint16_t)d);
    registers.x = (uint16_t)x;
    if (wait) {
        left_out.wait = rig_symbol(bench, wait);
        left_out.wait_end = routine_end(bench, left_out.wait);
        registers.cc &= (uint8_t)~WV_CC_F;
    }
    wv_observer observer = {.context = &left_out, .step = set_aside};
    assert_int_equal(wv_add_observer(bench->machine, &observer), WV_OK);
    contract_call(routine, &registers, terms);
    wv_remove_observer(bench->machine, &observer);
}

static const term NO_TERM = {NULL, 0};

static void check_once(rig *bench, const char *path, const char *name, unsigned x,
                       const char *wait) {
    contract routine = contract_read(bench, path, name);
    check_call(&routine, test_random(&bench->seed) & 0xFF00, x, NO_TERM, wait);
    contract_finish(&routine);
}

// With 2 to 5 sprites that are spread down the screen and have been through the routine before.
static void check_with_sprites(rig *bench, const char *path, const char *name, uint16_t image,
                               const char *wait) {
    contract routine = contract_read(bench, path, name);
    call_with(bench, "mux_clear", 0, 0, 0);
    for (int count = 1; count <= 5; count++) {
        uint16_t record =
            spawn_at(bench, image, count * 16 * UNITS_PER_ROW, count * UNITS_PER_PIXEL);
        wv_poke(bench->machine, record + SPRITE_TIMER, 100);
        if (count == 1) {
            continue;
        }
        call_with(bench, "mux_sort", 0, 0, 0);
        call_with(bench, name, 0, 0, 0);
        check_call(&routine, 0, 0, (term){"sprites", count}, wait);
    }
    contract_finish(&routine);
}

static void shared_routines(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    check_once(&bench, COMMON, "mux_clear", 0, NULL);
    static const char *const names[] = {"mux_move", "mux_update", "mux_leave", "mux_sort"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        check_with_sprites(&bench, COMMON, names[i], 0, NULL);
    }
    rig_close(&bench);
}

static void beam_routines(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    image_set images = {.count = 0};
    add_random_image(&bench, &images, (wv_sprite_options){.width = 12, .height = 12});
    check_once(&bench, BEAM, "beam_init", 0, "beam_time_field");
    check_with_sprites(&bench, BEAM, "beam_show", images.descriptors[0], "beam_wait");
    rig_close(&bench);
}

static void check_every_d(rig *bench, const char *name, unsigned most_a, unsigned most_b) {
    contract routine = contract_read(bench, CARD, name);
    for (unsigned a = 0; a <= most_a; a++) {
        for (unsigned b = 0; b <= most_b; b++) {
            check_call(&routine, a << 8 | b, GAME_IMAGES, NO_TERM, NULL);
        }
    }
    contract_finish(&routine);
}

static void card_routines(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    wv_sprite_card *card = plug_in_card(&bench);
    image_set images = upload_card_images(&bench);
    check_once(&bench, CARD, "card_init", 0, NULL);
    check_with_sprites(&bench, CARD, "card_show", images.descriptors[0], "card_wait");
    call_with(&bench, "mux_clear", 0, 0, 0);
    check_once(&bench, CARD, "card_reserve", spawn_at(&bench, 0, 0, 0), NULL);
    check_every_d(&bench, "card_method", 4, 10);
    check_every_d(&bench, "card_bands", 0, 20);

    contract upload = contract_read(&bench, CARD, "card_upload");
    for (unsigned count = 1; count <= 128; count *= 2) {
        check_call(&upload, count, GAME_IMAGES, (term){"images", (long)count}, NULL);
    }
    contract_finish(&upload);
    wv_sprite_card_destroy(card);
    rig_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_routines),
        cmocka_unit_test(beam_routines),
        cmocka_unit_test(card_routines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
