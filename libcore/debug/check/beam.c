// The findings that need a picture: junk that stays on show, and the fast rate.
#include "debug/check/checker.h"

#include <wyvern/video.h>

#include <string.h>

enum {
    LOOK_FIELDS = 7,        // odd, so that both of two pages are seen
    LONGEST_ABSENCE = 28,   // fields, for junk that is on one page of several
    FIELDS_ON_SHOW = 49,    // after which junk has stayed
    LONGEST_START_UP = 150, // fields, for a program that never waits

    VDG_MODE = 0xFF22,
    SAM_OFFSET = 0xFFC6,
    SAM_PAGE = 0xFFD4,
    SAM_CLEAR_R1 = 0xFFD8,
    SAM_SET_R1 = 0xFFD9,
};

// Counts each field whose picture the fast rate has reached since it was last asked.
static void check_rate(wv_checker *self) {
    const wv_model_info *model = wv_model_describe(wv_machine_model(self->machine));
    uint64_t now = wv_machine_ticks(self->machine), period = model->ticks_per_field;
    uint64_t picture =
        (uint64_t)model->first_picture_line * WV_TICKS_PER_LINE + WV_FIRST_PIXEL_TICK;
    for (uint64_t start = self->fast_since / period * period;
         self->speeder != 0 && start + picture < now; start += period, self->step++) {
        wv_finding *found = wv_check_blame_past(self, WV_FINDING_FAST_RATE, self->speeder);
        if (found != NULL) {
            wv_check_say(found, "sets the fast rate, which is still on when the beam is in the "
                                "picture. The SAM then fetches no video, and does not refresh RAM");
        }
        self->fast_since = start + period;
    }
}

void wv_check_video_write(wv_checker *self, uint16_t instruction, uint16_t address) {
    if (address == SAM_SET_R1 && self->speeder == 0) {
        self->speeder = wv_check_suspect(self, instruction);
        uint64_t now = wv_machine_ticks(self->machine);
        self->fast_since = now > self->fast_since ? now : self->fast_since;
    } else if (address == SAM_CLEAR_R1) {
        check_rate(self);
        self->speeder = 0;
    } else if (address < SAM_PAGE && (address != VDG_MODE || self->screen_chooser == 0)) {
        // The choice of address has the best claim, and that of the mode the next.
        if (address >= SAM_OFFSET || self->screen_chooser == 0) {
            self->screen_chooser = wv_check_suspect(self, instruction);
        }
    }
}

static void blame_shown(wv_checker *self, wv_suspect_id id, wv_origin origin, size_t offset) {
    wv_finding_kind kind = origin != 0 ? WV_FINDING_UNSET_READ : WV_FINDING_UNSET_SHOWN;
    wv_finding *found = wv_check_blame_past(self, kind, id);
    if (found != NULL && origin != 0) {
        wv_check_say(found, "reads %s, which was never set, and that stays on show at $%04zX",
                     wv_check_name_data(self, (uint16_t)origin).text, offset);
    } else if (found != NULL) {
        wv_check_say(found, "chooses a screen that was never set at $%04zX, which stays on show",
                     offset);
    }
}

static void see_junk(wv_checker *self, size_t offset, uint64_t field, uint64_t patience) {
    wv_origin origin = self->facts[offset].origin;
    wv_suspect_id id = origin != 0 ? (wv_suspect_id)(origin >> 16) : self->screen_chooser;
    wv_suspect *suspect = wv_suspect_of(self, id);
    if (id == 0 || suspect->looked_in == self->step) {
        return;
    }
    if (suspect->looked_in == 0 || field - suspect->shown_last > LONGEST_ABSENCE) {
        suspect->shown_since = field;
    }
    suspect->looked_in = self->step;
    suspect->shown_last = field;
    if (field - suspect->shown_since >= patience && field - self->filled_until >= patience) {
        blame_shown(self, id, origin, offset);
    }
}

// Each row as the beam last passed it.
static void look_at_rows(wv_checker *self, uint64_t field, uint64_t patience) {
    static const uint8_t none[32];
    size_t last = SIZE_MAX, amount = 0;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        wv_row_source source = wv_machine_row_source(self->machine, row);
        size_t first = source.address, end = first + source.bytes;
        if (first != last && end <= self->ram_size &&
            memcmp(&self->junk[first], none, source.bytes) != 0) {
            for (size_t offset = first; offset < end; offset++) {
                if (self->junk[offset] != 0) {
                    see_junk(self, offset, field, patience);
                    amount++;
                }
            }
        }
        last = first;
    }

    // A picture that is still being filled in has not stayed.
    if (amount > 0 && (amount < self->least_junk || self->least_junk == 0)) {
        self->least_junk = amount;
        self->filled_until = field;
    }
}

void wv_check_look_at_screen(wv_checker *self, bool is_last_look) {
    uint64_t period = wv_target_ticks_per_field(self->target);
    uint64_t field = wv_target_ticks(self->target) / period;
    self->probe.wake_ticks = (field + LOOK_FIELDS) * period;
    check_rate(self);
    self->step++;

    // Start-up is over once the program has time to spare.
    if (!self->is_started) {
        self->is_started = field - self->first_field >= LONGEST_START_UP ||
                           wv_profile_fields(self->profile)->last.waiting > 0;
    }
    if (is_last_look && (self->is_started || self->has_returned)) {
        look_at_rows(self, field, 0);
    } else if (self->is_started) {
        look_at_rows(self, field, FIELDS_ON_SHOW);
    }
}
