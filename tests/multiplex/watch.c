#include "watch.h"

#include <limits.h>
#include <string.h>

#include <wyvern/debug.h>

enum {
    REMEMBERED_FRAMES = 3,
    LONGEST_REST = 64, // frames for which a moving sprite may keep to one row or one column
    LONGEST_START = 100,
};

typedef struct range {
    uint16_t first, end;
} range;

// Where the cycles of the current field have gone.
typedef struct ledger {
    range update, wait;
    bool in_interrupt, in_behaviour;
    unsigned free, interrupts;
} ledger;

// How long the sprite in a record has kept still on each axis, and been left out.
typedef struct motion {
    int y, x;
    unsigned y_rest, x_rest, absence;
} motion;

typedef struct watcher {
    rig *bench;
    const watch_plan *plan;
    watch_report report;
    ledger time;
    uint16_t first_sprite, pool, record_size, order, left_out, total; // from the ROM's symbols
    uint16_t left_total;
    uint8_t background[SCREEN_BYTES];
    uint8_t misses[POOL_SPRITES]; // of each sprite in `handed`
    motion motions[POOL_SPRITES];
    scene handed, shown[REMEMBERED_FRAMES]; // the newest first
    unsigned frames, frames_at_last_field;
    uint64_t all_free;
} watcher;

static bool within(range addresses, uint16_t address) {
    return address >= addresses.first && address < addresses.end;
}

static void book_step(void *context, wv_machine *machine, const wv_step *step) {
    ledger *time = context;
    if (step->kind == WV_STEP_FIRQ) {
        time->in_interrupt = true;
        time->interrupts++;
    } else if (time->in_interrupt) {
        time->in_interrupt = step->flow != WV_FLOW_RETURN;
    } else if (time->in_behaviour) {
        time->free += step->cycles;
        time->in_behaviour = !within(time->update, step->to);
    } else if (within(time->wait, step->from)) {
        time->free += step->cycles;
    } else if (step->flow == WV_FLOW_CALL && within(time->update, step->from)) {
        time->in_behaviour = wv_peek(machine, step->from) == 0xAD; // the only indexed JSR
    }
}

static range routine_range(const rig *bench, const char *name) {
    uint16_t first = rig_symbol(bench, name);
    return (range){first, routine_end(bench, first)};
}

static void read_scene(watcher *self) {
    const rig *bench = self->bench;
    scene *cast = &self->handed;
    cast->count = 0;
    for (uint16_t record = rig_word(bench, self->first_sprite); record != 0;
         record = rig_word(bench, record + SPRITE_NEXT)) {
        // A new sprite's count is zeroed when the multiplexer first sees it.
        bool known = wv_peek(bench->machine, record + SPRITE_MISSES - 1) != 0;
        self->misses[cast->count] = known ? wv_peek(bench->machine, record + SPRITE_MISSES) : 0;
        cast->sprites[cast->count++] = (model_sprite){
            .y = signed_word(bench, record + SPRITE_Y),
            .x = signed_word(bench, record + SPRITE_X),
            .record = record,
            .image = rig_word(bench, record + SPRITE_IMAGE),
            .priority = wv_peek(bench->machine, record + SPRITE_PRIORITY),
        };
    }
}

static void take_scene(watcher *self) {
    if (self->frames == 0) {
        wv_peek_bytes(self->bench->machine, SCREEN_0, self->background, SCREEN_BYTES);
    }
    read_scene(self);
    if (self->plan->direct) {
        self->plan->direct(self->plan->context, self->bench, &self->handed);
        read_scene(self);
    }
}

// Top down. Only mux_order can settle a tie, so this follows it, and checks that it is sorted.
static void put_in_drawing_order(const watcher *self, scene *cast) {
    const scene spawned = *cast;
    uint16_t order = rig_word(self->bench, self->order);
    for (size_t place = 0; place < cast->count; place++) {
        uint16_t record = rig_word(self->bench, (uint16_t)(order + 2 * (cast->count - 1 - place)));
        size_t i = 0;
        while (spawned.sprites[i].record != record) {
            assert_true(++i < cast->count);
        }
        cast->sprites[place] = spawned.sprites[i];
        assert_true(place == 0 || cast->sprites[place - 1].y <= cast->sprites[place].y);
    }
}

// The greatest y and x at which the whole of a sprite is on the screen.
static int last_y(const rig *bench, const model_sprite *sprite) {
    return (96 - wv_peek(bench->machine, sprite->image + IMAGE_HEIGHT)) * UNITS_PER_ROW;
}

static int last_x(const rig *bench, const model_sprite *sprite) {
    return (128 - wv_peek(bench->machine, sprite->image + IMAGE_WIDTH)) * UNITS_PER_PIXEL;
}

// Notes the sprite's latest frame, and says whether it counts towards a demo's number.
static bool follow(watcher *self, const model_sprite *sprite) {
    motion *last = &self->motions[(sprite->record - self->pool) / self->record_size];
    int y = sprite->y / UNITS_PER_LINE;
    int x = sprite->x / UNITS_PER_CARD_PIXEL;
    *last = (motion){
        .y = y,
        .x = x,
        .y_rest = y == last->y ? last->y_rest + 1 : 0,
        .x_rest = x == last->x ? last->x_rest + 1 : 0,
        .absence = sprite->left_out ? last->absence + 1 : 0,
    };
    if (last->absence > self->report.longest_absence) {
        self->report.longest_absence = last->absence;
    }
    return !sprite->left_out && sprite->y >= 0 && sprite->y <= last_y(self->bench, sprite) &&
           sprite->x >= 0 && sprite->x <= last_x(self->bench, sprite) &&
           last->y_rest < LONGEST_REST && last->x_rest < LONGEST_REST;
}

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static void finish_scene(watcher *self) {
    scene *cast = &self->handed;
    unsigned left_out = 0;
    unsigned counted = 0;
    for (size_t i = 0; i < cast->count; i++) {
        model_sprite *sprite = &cast->sprites[i];
        uint8_t misses = wv_peek(self->bench->machine, sprite->record + SPRITE_MISSES);
        sprite->left_out = misses != self->misses[i];
        left_out += sprite->left_out;
        counted += follow(self, sprite);
    }
    assert_int_equal(wv_peek(self->bench->machine, self->left_out), left_out);
    uint16_t total = rig_word(self->bench, self->total);
    assert_true(self->frames == 0 || total == (uint16_t)(self->left_total + left_out));
    self->left_total = total;
    self->report.left_out += left_out;
    self->report.least_counted = least(self->report.least_counted, counted);
    if (!self->plan->card_images) {
        put_in_drawing_order(self, cast);
    }
    if (self->plan->inspect) {
        self->plan->inspect(self->plan->context, self->bench, cast);
    }
    memmove(self->shown + 1, self->shown, sizeof self->shown - sizeof self->shown[0]);
    self->shown[0] = *cast;
    self->frames++;
}

static bool shows(const watcher *self, const scene *cast) {
    picture expected;
    if (self->plan->card_images) {
        model_card(self->bench, cast, self->plan->card_images, expected);
    } else {
        model_beam(self->bench, cast, self->background, expected);
    }
    return picture_is_shown(self->bench, expected);
}

static void judge_field(watcher *self) {
    watch_report *report = &self->report;
    if (!shows(self, &self->shown[0])) {
        report->wrong_fields++;
        report->torn_fields += !shows(self, &self->shown[1]) && !shows(self, &self->shown[2]);
    }
    report->repeated_fields += self->frames == self->frames_at_last_field;
    self->frames_at_last_field = self->frames;
    const ledger *time = &self->time;
    report->least_free = least(report->least_free, time->free);
    self->all_free += time->free;
    if (time->interrupts > report->most_interrupts) {
        report->most_interrupts = time->interrupts;
    }
}

// Stops as the routine at `show` is entered, as it returns, and as each field ends.
static void run_fields(watcher *self, uint16_t show) {
    wv_machine *machine = self->bench->machine;
    uint32_t field_ticks = wv_model_describe(wv_machine_model(machine))->ticks_per_field;
    uint64_t field = wv_machine_beam(machine).field;
    wv_set_traps(machine, show, WV_TRAP_EXECUTE);
    for (unsigned judged = 0, waited = 0; judged < self->plan->fields;) {
        wv_stop stop = wv_run_until(machine, (field + 1) * field_ticks);
        assert_true(stop == WV_STOP_DONE || stop == WV_STOP_BREAKPOINT);
        wv_registers registers = wv_machine_registers(machine);
        if (stop == WV_STOP_BREAKPOINT && registers.pc == show) {
            wv_set_traps(machine, show, 0);
            wv_set_traps(machine, rig_word(self->bench, registers.s), WV_TRAP_EXECUTE);
            take_scene(self);
        } else if (stop == WV_STOP_BREAKPOINT) {
            wv_set_traps(machine, registers.pc, 0);
            wv_set_traps(machine, show, WV_TRAP_EXECUTE);
            finish_scene(self);
        }
        if (wv_machine_beam(machine).field != field) {
            field = wv_machine_beam(machine).field;
            if (self->frames > 0) {
                judge_field(self);
                judged++;
            }
            assert_true(self->frames > 0 || ++waited < LONGEST_START);
            self->time.free = self->time.interrupts = 0;
        }
    }
}

watch_report watch(rig *bench, const watch_plan *plan) {
    watcher self = {
        .bench = bench,
        .plan = plan,
        .report = {.least_counted = UINT_MAX, .least_free = UINT_MAX},
        .time = {.update = routine_range(bench, "mux_update"),
                 .wait = routine_range(bench, plan->card_images ? "card_wait" : "beam_wait")},
        .first_sprite = rig_symbol(bench, "first_sprite"),
        .pool = rig_symbol(bench, "SPRITE_POOL"),
        .record_size = rig_symbol(bench, "SPRITE_SIZE"),
        .order = rig_symbol(bench, "mux_order"),
        .total = rig_symbol(bench, "mux_left_total"),
        .left_out = rig_symbol(bench, "mux_left_out"),
    };
    wv_observer observer = {.context = &self.time, .step = book_step};
    assert_int_equal(wv_add_observer(bench->machine, &observer), WV_OK);
    run_fields(&self, rig_symbol(bench, plan->card_images ? "card_show" : "beam_show"));
    wv_remove_observer(bench->machine, &observer);
    self.report.mean_free = (unsigned)(self.all_free / plan->fields);
    return self.report;
}

void assert_flawless(const watch_report *report) {
    assert_int_equal(report->wrong_fields, 0);
    assert_int_equal(report->repeated_fields, 0);
    assert_int_equal(report->left_out, 0);
}

static void bounce(rig *bench, unsigned velocity, int position, int limit) {
    int speed = signed_word(bench, velocity);
    if (position + speed < 0 || position + speed > limit) {
        put_word(bench, velocity, -speed);
    }
}

void bounce_off_edges(void *context, rig *bench, const scene *cast) {
    (void)context;
    for (const model_sprite *sprite = cast->sprites; sprite < cast->sprites + cast->count;
         sprite++) {
        bounce(bench, sprite->record + SPRITE_VY, sprite->y, last_y(bench, sprite));
        bounce(bench, sprite->record + SPRITE_VX, sprite->x, last_x(bench, sprite));
    }
}
