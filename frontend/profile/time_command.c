#include "cli/progress.h"
#include "profile/export/export.h"
#include "profile/text/table.h"
#include "profile/text/text.h"

#include <wyvern/sweep.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

extern const command time_command;

// In the order of wv_place, without the two of memory.
#define REGISTERS "a|b|dp|cc|||d|x|y|u|s"

enum { DEFAULT_MAX_CYCLES = 10000000 };

typedef struct time_settings {
    session_options session;
    text_list sets, sweeps, setup;
    uint32_t max_cycles;
    bool annotate, json;
} time_settings;

typedef struct job {
    const time_settings *settings;
    const char *routine;
    session *run;
    wv_profile *profile;
    wv_sweep_input inputs[WV_MAX_SWEEP_INPUTS];
    wv_sweep sweep;
    wv_sweep_result result;
} job;

static const char *set_value(void *field, const char *text) {
    const char *equals = strchr(text, '=');
    return equals != NULL && equals != text ? text_list_value(field, text) : "PLACE=VALUE";
}

static const char *sweep_value(void *field, const char *text) {
    const char *equals = strchr(text, '=');
    bool is_whole = equals != NULL && equals != text && strstr(equals, "..") != NULL;
    return is_whole ? text_list_value(field, text) : "PLACE=FIRST..LAST";
}

static const option time_options[] = {
    {"set", 0, "PLACE=VALUE",
     "Set a register (x=0x600) or memory from an address or symbol on (count=3, table=1,2,3; "
     "pointer.w=0x600 for words); may be repeated",
     set_value, offsetof(time_settings, sets)},
    {"sweep", 0, "PLACE=FIRST..LAST[:STEP]",
     "Try each value; if repeated, each combination of values", sweep_value,
     offsetof(time_settings, sweeps)},
    {"setup", 0, "ROUTINE", "Call ROUTINE first, untimed, as to build tables; may be repeated",
     text_list_value, offsetof(time_settings, setup)},
    {"max-cycles", 0, "N", "Stop a call that takes longer; the default is 10000000", count_value,
     offsetof(time_settings, max_cycles)},
    {"annotate", 0, NULL, "Show the routine line by line, over all runs", flag_value,
     offsetof(time_settings, annotate)},
    {"json", 0, NULL, "Print JSON", flag_value, offsetof(time_settings, json)},
    {0},
};

// Inputs

static int place_length(const char *setting) {
    return (int)strcspn(setting, "=");
}

static bool read_place(const job *self, const char *setting, wv_sweep_input *input) {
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
    bool is_negative = *text == '-' && length > 0;
    char *magnitude = format_text("%.*s", (int)length - is_negative, text + is_negative);
    uint16_t number = 0;
    bool ok = session_find_address(self->run, magnitude, &number);
    free(magnitude);
    *value = is_negative ? -(int32_t)number : number;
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

// Running

// As "b=3 x=$0600". The caller frees it.
static char *describe_inputs(const job *self, const int32_t *values) {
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

static bool report_no_return(const job *self, const char *routine, const char *inputs,
                             wv_stop stop) {
    const char *with = *inputs == '\0' ? "" : " with ";
    if (stop != WV_STOP_DONE) {
        char *reason = session_explain_stop(self->run, stop);
        report("%s did not return%s%s: %s", routine, with, inputs, reason);
        free(reason);
        return false;
    }
    return report("%s did not return%s%s: it was stopped at $%04X, after %" PRIu32
                  " cycles (--max-cycles)",
                  routine, with, inputs, wv_machine_registers(self->run->machine).pc,
                  self->settings->max_cycles);
}

static void mask_interrupts(wv_machine *machine) {
    wv_set_place(machine, WV_IN_CC, 0, wv_machine_registers(machine).cc | WV_CC_I | WV_CC_F);
}

static bool prepare(job *self) {
    const time_settings *settings = self->settings;
    wv_machine *machine = self->run->machine;
    mask_interrupts(machine);
    for (size_t i = 0; i < settings->setup.count; i++) {
        uint16_t address;
        if (!session_find_address(self->run, settings->setup.items[i], &address)) {
            return false;
        }
        wv_stop stop = wv_call(machine, address, settings->max_cycles, NULL);
        if (stop != WV_STOP_RETURNED) {
            return report_no_return(self, settings->setup.items[i], "", stop);
        }
        mask_interrupts(machine);
    }
    bool ok = session_find_address(self->run, self->routine, &self->sweep.routine);
    for (size_t i = 0; ok && i < settings->sets.count; i++) {
        ok = apply_set(self, settings->sets.items[i]);
    }
    for (size_t i = 0; ok && i < settings->sweeps.count; i++) {
        ok =
            read_sweep(self, settings->sweeps.items[i], &self->inputs[i]) && is_swept_once(self, i);
    }
    return ok;
}

static bool on_progress(void *context, uint64_t runs, uint64_t planned_runs) {
    (void)context;
    show_progress("run", runs, planned_runs);
    return !interrupted();
}

static bool sweep(job *self) {
    self->sweep.inputs = self->inputs;
    self->sweep.input_count = self->settings->sweeps.count;
    self->sweep.max_cycles = self->settings->max_cycles;
    self->sweep.progress = on_progress;
    check_memory(wv_profile_create(
        self->run->machine, &(wv_profile_options){.symbols = self->run->symbols}, &self->profile));
    begin_progress();
    wv_status status = wv_sweep_run(self->profile, &self->sweep, &self->result);
    end_progress();
    if (status == WV_ERROR_LIMIT) {
        return report("the sweeps make more than 2^32 combinations; narrow them, or give a step");
    }
    check_memory(status);
    if (self->result.stop != WV_STOP_RETURNED) {
        char *inputs = describe_inputs(self, self->result.stopped_on);
        report_no_return(self, self->routine, inputs, self->result.stop);
        free(inputs);
        return false;
    }
    if (self->result.runs < self->result.planned_runs) {
        report("interrupted after %" PRIu64 " of %" PRIu64 " runs", self->result.runs,
               self->result.planned_runs);
    }
    return self->result.runs > 0;
}

// Results

static json_t *inputs_json(const job *self, const int32_t *values) {
    json_t *object = allocated(json_object());
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        const char *setting = self->settings->sweeps.items[i];
        char *place = format_text("%.*s", place_length(setting), setting);
        json_t *key = text_json(place);
        json_object_set_new(object, json_string_value(key), allocated(json_integer(values[i])));
        json_decref(key);
        free(place);
    }
    return object;
}

static void print_json(const job *self, json_t *annotation) {
    const wv_sweep_result *result = &self->result;
    json_t *object = allocated(
        json_pack("{so sI sI sf sI so so so*}", "routine", text_json(self->routine), "runs",
                  (json_int_t)result->runs, "min", (json_int_t)result->min, "mean", result->mean,
                  "max", (json_int_t)result->max, "best", inputs_json(self, result->best), "worst",
                  inputs_json(self, result->worst), "annotation", annotation));
    write_json(stdout, object);
    json_decref(object);
}

static void add_case(table *rows, const job *self, const char *name, uint64_t cycles,
                     const int32_t *values) {
    char *inputs = describe_inputs(self, values);
    table_name(rows, "%s", name);
    table_number(rows, cycles);
    table_cell(rows, "%s", inputs);
    free(inputs);
}

static void print_text(const job *self) {
    const wv_sweep_result *result = &self->result;
    if (self->sweep.input_count == 0) {
        print_paragraph("%s: %" PRIu64 " cycles, from its first instruction through its return.",
                        self->routine, result->max);
        return;
    }
    print_paragraph("%s: %" PRIu64 " run%s, each from its first instruction through its return.",
                    self->routine, result->runs, plural(result->runs));
    table rows = {.ends_with_text = true};
    table_titles(&rows, "|cycles|first with");
    add_case(&rows, self, "min", result->min, result->best);
    table_name(&rows, "mean");
    table_cell(&rows, "%.1f", result->mean);
    add_case(&rows, self, "max", result->max, result->worst);
    table_print(&rows);
}

static void show(const job *self) {
    wv_routine_id routine = wv_profile_routine_at(self->profile, self->sweep.routine);
    wv_annotation *lines = NULL;
    if (self->settings->annotate) {
        check_memory(wv_annotate(self->profile, routine, &lines));
    }
    if (self->settings->json) {
        print_json(self, lines == NULL ? NULL : annotation_json(self->profile, routine, lines));
    } else {
        print_text(self);
        if (lines != NULL) {
            print_annotation(self->profile, routine, lines);
        }
    }
    wv_annotation_destroy(lines);
}

static int run(int argc, char **argv) {
    time_settings settings = {.max_cycles = DEFAULT_MAX_CYCLES};
    option_group groups[] = {
        {"Timing", time_options, &settings}, PROGRAM_OPTION_GROUPS(&settings.session), {0}};
    char **operands = parse_arguments(&time_command, groups, argc, argv);
    bool has_file = operands[1] != NULL;
    const session_options *chosen = &settings.session;
    if (!has_file && chosen->demo == NULL && chosen->cartridge == NULL && !chosen->engine &&
        chosen->roms.count == 0) {
        usage_error(&time_command, "give a FILE and a ROUTINE in it");
    }
    if (settings.sweeps.count > WV_MAX_SWEEP_INPUTS) {
        usage_error(&time_command, "--sweep may be given at most %d times", WV_MAX_SWEEP_INPUTS);
    }
    settings.session.file = has_file ? operands[0] : NULL;
    check_session_options(&time_command, chosen);

    job self = {.settings = &settings, .routine = operands[has_file], .run = session_open(chosen)};
    bool ok = self.run != NULL && prepare(&self) && sweep(&self);
    if (ok) {
        show(&self);
    }
    wv_profile_destroy(self.profile);
    session_close(self.run);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command time_command = {
    .name = "time",
    .operands = "FILE ROUTINE",
    .summary = "Call one routine, and show its cycles for given inputs",
    .description = "FILE is loaded but not started; with --demo, --cart or --rom it may be left "
                   "out. Every run starts from the same state, with interrupts masked.",
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
