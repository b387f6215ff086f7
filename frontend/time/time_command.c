#include "cli/progress.h"
#include "compare/subject.h"
#include "time/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

extern const command time_command;

enum { DEFAULT_MAX_CYCLES = 10000000 };

#define AT(field) offsetof(time_settings, field)

static const char *set_value(void *field, const char *text) {
    const char *equals = strchr(text, '=');
    return equals != NULL && equals != text ? text_list_value(field, text) : "PLACE=VALUE";
}

static const char *sweep_value(void *field, const char *text) {
    const char *equals = strchr(text, '=');
    bool is_whole = equals != NULL && equals != text && strstr(equals, "..") != NULL;
    return is_whole ? text_list_value(field, text) : "PLACE=FIRST..LAST";
}

// clang-format off
static const option time_options[] = {
    {"set", 0, "PLACE=VALUE", "Set a register (x=0x600) or memory from an address or symbol on "
     "(count=3, table=1,2,3; pointer.w=0x600 for words); may be repeated", set_value, AT(sets)},
    {"sweep", 0, "PLACE=FIRST..LAST[:STEP]", "Try each value; if repeated, each combination of "
     "values", sweep_value, AT(sweeps)},
    {"random", 0, "N", "Try N random combinations instead; with no --sweep, of the registers that "
     "are not --set", count_value, AT(random_runs)},
    {"seed", 0, "N", "Choose other random combinations", number_value, AT(seed)},
    {"setup", 0, "ROUTINE", "Call ROUTINE first, untimed, as to build tables; may be repeated",
     text_list_value, AT(setup)},
    {"until", 0, "LABEL", "End each run on arriving there", text_value, AT(until)},
    {"max-cycles", 0, "N", "Stop a call that takes longer; the default is 10000000", count_value,
     AT(max_cycles)},
    {"annotate", 0, NULL, "Show the routine line by line, over all runs", flag_value, AT(annotate)},
    {"json", 0, NULL, "Print JSON", flag_value, AT(json)},
    {0},
};

static const option playing_options[] = {
    {"at", 0, "LABEL", "Play the program to LABEL first, and start from its state there",
     text_value, AT(at)},
    {"from-field", 0, "N", "Pass over arrivals in the first N fields", number_value,
     AT(from_field)},
    {"frames", 0, "N", "Give up after N fields; by default, 500 after --from-field", count_value,
     AT(session.frames)},
    {"input", 0, "FILE", "Press keys and move joysticks by field number", text_value,
     AT(session.input)},
    {"type", 0, "TEXT", "Type TEXT once the program has started; \\n is Enter", text_value,
     AT(session.type)},
    {0},
};

static const option checking_options[] = {
    {"expect", 0, "PLACE=VALUE", "Fail unless each run leaves that value, which may use its inputs "
     "(d=a*b, cc.z=1, table=1,2,3); may be repeated", set_value, AT(expectations)},
    {"against", 0, "OLD", "Fail unless ROUTINE in the file OLD leaves the same registers and "
     "memory", text_value, AT(against)},
    {"registers", 0, "LIST", "Those to compare, such as d,x,cc.c or none; by default, all but "
     "CC, and the flags that OLD returns",
     registers_value, AT(compared)},
    {"ignore", 0, "ADDR:LEN", "Memory not to compare; may be repeated", range_value, AT(ignored)},
    {0},
};
// clang-format on

static bool is_set(const time_settings *settings, const char *registers) {
    bool found = false;
    for (size_t i = 0; i < settings->sets.count; i++) {
        const char *setting = settings->sets.items[i];
        char *place = format_text("%.*s", place_length(setting), setting);
        found |= find_choice(registers, place) >= 0;
        free(place);
    }
    return found;
}

static void sweep_free_registers(time_settings *settings) {
    static const char *const sweeps[][2] = {
        {"a|d", "a=0..255"}, {"b|d", "b=0..255"}, {"x", "x=0..65535"},
        {"y", "y=0..65535"}, {"u", "u=0..65535"},
    };
    for (size_t i = 0; i < sizeof sweeps / sizeof *sweeps; i++) {
        if (!is_set(settings, sweeps[i][0])) {
            text_list_value(&settings->sweeps, sweeps[i][1]);
        }
    }
}

static void check_settings(const time_settings *settings, bool has_file) {
    const session_options *chosen = &settings->session;
    if (!has_file &&
        (settings->against != NULL || (chosen->demo == NULL && chosen->cartridge == NULL &&
                                       !chosen->engine && chosen->roms.count == 0))) {
        usage_error(&time_command, "give a FILE and a ROUTINE in it");
    }
    if (settings->sweeps.count > WV_MAX_SWEEP_INPUTS) {
        usage_error(&time_command, "--sweep may be given at most %d times", WV_MAX_SWEEP_INPUTS);
    }
    if (settings->at == NULL && (settings->from_field > 0 || chosen->frames > 0 ||
                                 chosen->input != NULL || chosen->type != NULL)) {
        usage_error(&time_command, "--from-field, --frames, --input and --type need --at");
    }
    if (settings->against == NULL && (settings->compared.given || settings->ignored.count > 0)) {
        usage_error(&time_command, "--registers and --ignore need --against");
    }
    check_session_options(&time_command, chosen);
}

static void read_settings(time_settings *settings, int argc, char **argv) {
    settings->max_cycles = DEFAULT_MAX_CYCLES;
    option_group groups[] = {{"Timing", time_options, settings},
                             {"Live data", playing_options, settings},
                             {"Checking", checking_options, settings},
                             PROGRAM_OPTION_GROUPS(&settings->session),
                             {0}};
    char **operands = parse_arguments(&time_command, groups, argc, argv);
    bool has_file = operands[1] != NULL;
    settings->session.file = has_file ? operands[0] : NULL;
    settings->routine = operands[has_file];
    check_settings(settings, has_file);
    if (settings->session.frames == 0 && settings->from_field <= UINT32_MAX - DEFAULT_FRAMES) {
        settings->session.frames = settings->from_field + DEFAULT_FRAMES;
    }
    if (!settings->compared.given) {
        registers_value(&settings->compared, "a,b,x,y,u,s,dp");
        settings->compared.given = false;
    }
}

static bool on_progress(void *context, uint64_t runs, uint64_t planned_runs) {
    (void)context;
    show_progress("run", runs, planned_runs);
    return !interrupted();
}

static bool open_job(job *self, const time_settings *settings, const session_options *options,
                     wv_routine_version *version) {
    self->settings = settings;
    self->sweep = (wv_sweep){.max_cycles = settings->max_cycles,
                             .progress = on_progress,
                             .random_runs = settings->random_runs,
                             .seed = settings->seed};
    self->run = session_open(options);
    if (self->run == NULL || !find_start(self) || !read_inputs(self)) {
        return false;
    }
    check_memory(wv_checkpoint_take(wv_machine_target(self->run->machine), &self->start));
    wv_profile_options measuring = {
        .symbols = self->run->symbols, .routines = &self->sweep.routine, .routine_count = 1};
    check_memory(wv_profile_create(self->run->machine, &measuring, &self->profile));
    *version = (wv_routine_version){
        .profile = self->profile, .symbols = self->run->symbols, .sweep = &self->sweep};
    return true;
}

static bool has_ended(const job *self, const wv_sweep_result *result) {
    if (result->stop == WV_STOP_RETURNED) {
        return true;
    }
    char *inputs = describe_inputs(self, result->stopped_on);
    bool has_crashed = result->stop == WV_STOP_LOCKED;
    wv_explanation cause =
        has_crashed ? explain_crashed_run(self, result->stopped_on) : (wv_explanation){""};
    report_no_return(self, self->settings->routine, inputs, result->stop,
                     has_crashed ? cause.text : NULL);
    free(inputs);
    return false;
}

static bool sweep(const job jobs[2], const wv_routine_test *test, wv_test_result *result) {
    const time_settings *settings = jobs[WV_NEW].settings;
    begin_progress();
    wv_status status = wv_test_routine(test, result);
    end_progress();
    if (status == WV_ERROR_LIMIT) {
        return report("the sweeps make more than 2^32 combinations; narrow them, give a step, or "
                      "use --random");
    }
    if (status == WV_ERROR_ARGUMENT) {
        return report("a sweep does not have as many values in %s", settings->against);
    }
    check_memory(status);
    const wv_sweep_result *new = &result->sweeps[WV_NEW];
    if (!has_ended(&jobs[WV_OLD], &result->sweeps[WV_OLD]) || !has_ended(&jobs[WV_NEW], new)) {
        return false;
    }
    if (result->fault != WV_NO_FAULT) {
        return true;
    }
    if (new->runs < new->planned_runs) {
        report("interrupted after %" PRIu64 " of %" PRIu64 " runs", new->runs, new->planned_runs);
        return new->runs > 0 && settings->against == NULL && settings->expectations.count == 0;
    }
    return settings->until == NULL || new->arrivals > 0 ||
           report("%s returned without reaching %s", settings->routine, settings->until);
}

static int run(int argc, char **argv) {
    static time_settings settings;
    static expectations expected;
    read_settings(&settings, argc, argv);
    bool has_own_sweeps = settings.sweeps.count > 0;
    if (settings.random_runs > 0 && !has_own_sweeps) {
        sweep_free_registers(&settings);
    }
    job jobs[2] = {0};
    wv_routine_test test = {.registers = settings.compared.registers,
                            .flags = settings.compared.flags,
                            .finds_flags = !settings.compared.given};
    session_options old = settings.session;
    bool ok = open_job(&jobs[WV_NEW], &settings, &settings.session, &test.versions[WV_NEW]) &&
              read_expectations(&jobs[WV_NEW], &expected);
    if (ok && settings.against != NULL) {
        old.file = settings.against;
        old.symbol_files.count = 0;
        old.model = (optional_model){true, wv_machine_model(jobs[WV_NEW].run->machine)};
        ok = open_job(&jobs[WV_OLD], &settings, &old, &test.versions[WV_OLD]) &&
             read_ignored(jobs, &test);
    }
    jobs[WV_NEW].sweep.finds_unread = has_own_sweeps;
    test.expectations = expected.items;
    test.expectation_count = expected.count;
    wv_test_result result;
    ok = ok && sweep(jobs, &test, &result);
    if (ok) {
        char *fault = result.fault != WV_NO_FAULT ? describe_fault(jobs, &expected, &result) : NULL;
        show_results(jobs, &result, fault);
        ok = fault == NULL;
        free(fault);
    }
    free_expectations(&expected);
    for (size_t i = 0; i < 2; i++) {
        wv_checkpoint_destroy(jobs[i].start);
        wv_profile_destroy(jobs[i].profile);
        session_close(jobs[i].run);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command time_command = {
    .name = "time",
    .operands = "FILE ROUTINE",
    .summary = "Time one routine on given inputs, and check its results",
    .description = "FILE is loaded but, without --at, not started; with --demo, --cart or --rom it "
                   "may be left "
                   "out. Every run starts from the same state, with interrupts masked.",
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
