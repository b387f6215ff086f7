// --set and --sweep.
#include "time/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int place_length(const char *setting) {
    return (int)strcspn(setting, "=");
}

bool read_place(const job *self, const char *setting, wv_sweep_input *input) {
    char *text = format_text("%.*s", place_length(setting), setting);
    int named = find_choice(REGISTERS, text);
    char *suffix = strrchr(text, '.');
    int size = suffix == NULL || suffix == text ? -1 : find_choice(".b|.w", suffix);
    if (size >= 0) {
        *suffix = '\0';
    }
    input->place = named >= 0 ? (wv_place)named : size == 1 ? WV_IN_WORD : WV_IN_BYTE;
    bool ok = named >= 0 || session_find_address(self->run, text, &input->address);
    free(text);
    unsigned last = input->address + (input->place == WV_IN_WORD ? 1U : 0U);
    if (ok && named < 0 && last < 0xFF00 &&
        wv_ram_address(self->run->machine, (uint16_t)last) < 0) {
        return report("%s: $%04X is in ROM", setting, last);
    }
    return ok;
}

// Reads the first `length` bytes of `text`.
static bool read_value(const job *self, const char *setting, wv_place place, const char *text,
                       size_t length, int32_t *value) {
    // A place cannot be negative, so a value that starts with a minus is taken from $FFFF.
    bool is_negative = *text == '-' && length > 0;
    char *place_text = format_text("%s%.*s", is_negative ? "$FFFF" : "", (int)length, text);
    uint16_t number = 0;
    bool ok = session_find_address(self->run, place_text, &number);
    free(place_text);
    *value = is_negative ? number - UINT16_MAX : number;
    int32_t limit = place <= WV_IN_BYTE ? 0x100 : 0x10000;
    if (ok && (*value >= limit || *value < -limit / 2)) {
        return report("%s: %" PRId32 " does not fit in %s", setting, *value,
                      place == WV_IN_BYTE  ? "a byte; add .w to the place for a word"
                      : place < WV_IN_BYTE ? "8 bits"
                                           : "16 bits");
    }
    return ok;
}

static bool apply_set(const job *self, const char *setting) {
    wv_sweep_input input = {0};
    if (!read_place(self, setting, &input)) {
        return false;
    }
    bool is_memory = input.place == WV_IN_BYTE || input.place == WV_IN_WORD;
    for (const char *text = setting + place_length(setting); *text != '\0';) {
        size_t length = strcspn(++text, is_memory ? "," : "");
        int32_t value;
        if (!read_value(self, setting, input.place, text, length, &value)) {
            return false;
        }
        wv_set_place(self->run->machine, input.place, input.address, (uint16_t)value);
        input.address = (uint16_t)(input.address + (input.place == WV_IN_WORD ? 2 : 1));
        text += length;
    }
    return true;
}

// The bytes that an input sets, in a space where the registers follow memory.
static void find_bytes(const wv_sweep_input *input, unsigned *first, unsigned *last) {
    bool is_memory = input->place == WV_IN_BYTE || input->place == WV_IN_WORD;
    unsigned place = input->place == WV_IN_D ? WV_IN_A : input->place;
    *first = is_memory ? input->address : 0x10000 + place;
    *last = *first + (input->place == WV_IN_WORD || input->place == WV_IN_D ? 1 : 0);
}

static bool is_swept_once(const job *self, size_t index) {
    unsigned first, last, other_first, other_last;
    find_bytes(&self->inputs[index], &first, &last);
    for (size_t i = 0; i < index; i++) {
        find_bytes(&self->inputs[i], &other_first, &other_last);
        if (first <= other_last && other_first <= last) {
            return report("%s: that place is swept twice", self->settings->sweeps.items[index]);
        }
    }
    return true;
}

static bool read_sweep(const job *self, const char *setting, wv_sweep_input *input) {
    const char *first = setting + place_length(setting) + 1, *last = strstr(first, "..") + 2;
    size_t last_length = strcspn(last, ":");
    if (!read_place(self, setting, input) ||
        !read_value(self, setting, input->place, first, (size_t)(last - 2 - first),
                    &input->first) ||
        !read_value(self, setting, input->place, last, last_length, &input->last)) {
        return false;
    }
    uint64_t step = 1;
    if (last[last_length] == ':' &&
        (!parse_number(last + last_length + 1, UINT16_MAX, &step) || step == 0)) {
        return report("%s: the step must be from 1 to 65535", setting);
    }
    input->step = (uint16_t)step;
    return input->first <= input->last || report("%s: the first value is above the last", setting);
}

bool read_inputs(job *self) {
    const time_settings *settings = self->settings;
    bool ok = true;
    for (size_t i = 0; ok && i < settings->sets.count; i++) {
        ok = apply_set(self, settings->sets.items[i]);
    }
    for (size_t i = 0; ok && i < settings->sweeps.count; i++) {
        ok =
            read_sweep(self, settings->sweeps.items[i], &self->inputs[i]) && is_swept_once(self, i);
    }
    self->sweep.inputs = self->inputs;
    self->sweep.input_count = settings->sweeps.count;
    return ok;
}

char *describe_inputs(const job *self, const int32_t *values) {
    char *text = format_text("%s", "");
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        const char *setting = self->settings->sweeps.items[i];
        char *earlier = text;
        bool is_address = self->inputs[i].place > WV_IN_BYTE && values[i] > UINT8_MAX;
        text = format_text(is_address ? "%s%s%.*s=0x%04lX" : "%s%s%.*s=%ld", earlier,
                           i > 0 ? " " : "", place_length(setting), setting, (long)values[i]);
        free(earlier);
    }
    return text;
}
