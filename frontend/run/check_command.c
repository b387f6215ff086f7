#include "profile/export/export.h"
#include "session/session.h"

#include <wyvern/check.h>
#include <wyvern/place.h>

#include <inttypes.h>
#include <stdlib.h>

extern const command check_command;

typedef struct check_settings {
    session_options session;
    bool json;
} check_settings;

static const option check_options[] = {
    {"json", 0, NULL, "Print JSON", flag_value, offsetof(check_settings, json)},
    {0},
};

static uint64_t field_of(const session *program, const wv_finding *finding) {
    uint32_t period = wv_target_ticks_per_field(wv_machine_target(program->machine));
    return finding->first_ticks / period - program->first_field;
}

// Text

// "draw+7 (game.asm:31)".
static void print_place(const session *program, wv_location place) {
    const wv_source_line *line = wv_symbols_line_at_location(program->symbols, place);
    print_safely(stdout, wv_name_location(program->symbols, place).text);
    if (line != NULL && *line->file != '\0') {
        fputs(" (", stdout);
        print_safely(stdout, line->file);
        printf(":%" PRIu32 ")", line->number);
    }
    putchar('\n');
}

static void print_source(const char *text) {
    char *spaced = format_text("%s", text);
    for (char *at = spaced; *at != '\0'; at++) {
        *at = (char)(*at == '\t' ? ' ' : *at);
    }
    print_safely(stdout, spaced);
    free(spaced);
}

// The first line is as a compiler's, so that an editor can go to it.
static void print_finding(const session *program, const wv_finding *finding) {
    const wv_source_line *line = finding->line;
    if (line != NULL && *line->file != '\0') {
        print_safely(stdout, line->file);
        printf(":%" PRIu32, line->number);
    } else {
        print_safely(stdout, wv_name_location(program->symbols, finding->at).text);
    }
    printf(": %s: ", wv_finding_kind_name(finding->kind));
    print_safely(stdout, finding->text);
    putchar('\n');
    if (line != NULL) {
        printf("  $%04X  ", finding->at.address);
        print_source(line->text);
        putchar('\n');
    }
    printf("  %" PRIu64 " time%s in field %" PRIu64 ", at ", finding->count,
           finding->count == 1 ? "," : "s, first", field_of(program, finding));
    print_place(program, finding->seen_at);
    for (size_t i = 0; i < finding->call_count; i++) {
        const wv_finding_call *call = &finding->calls[i];
        size_t times = 1;
        for (; i + 1 < finding->call_count && wv_same_byte(finding->calls[i + 1].site, call->site);
             i++) {
            times++;
        }
        fputs(call->is_interrupt ? "    interrupting " : "    called ", stdout);
        if (times > 1) {
            printf("%zu times ", times);
        }
        fputs(call->is_interrupt ? "" : "from ", stdout);
        print_place(program, call->site);
    }
    if (finding->depth > finding->call_count) {
        printf("    and %zu more\n", finding->depth - finding->call_count);
    }
    putchar('\n');
}

static void print_findings(const session *program, const wv_checker *checker) {
    size_t count = wv_checker_count(checker);
    for (size_t i = 0; i < count; i++) {
        print_finding(program, wv_checker_finding(checker, i));
    }
    if (count == 0) {
        fputs("No findings", stdout);
    } else {
        printf("%zu finding%s", count, count == 1 ? "" : "s");
    }
    uint64_t fields = session_field(program);
    if (program->end == SESSION_RETURNED || program->end == SESSION_CRASHED) {
        printf(" before the program %s, in field %" PRIu64 ".\n",
               program->end == SESSION_RETURNED ? "returned" : "crashed", fields);
    } else {
        printf(" in %" PRIu64 " field%s.\n", fields, fields == 1 ? "" : "s");
    }
}

// JSON

static json_t *place_json(const session *program, wv_location place) {
    const wv_source_line *line = wv_symbols_line_at_location(program->symbols, place);
    bool has_file = line != NULL && *line->file != '\0';
    return allocated(json_pack("{si so so so so}", "address", place.address, "name",
                               text_json(wv_name_location(program->symbols, place).text), "file",
                               has_file ? text_json(line->file) : json_null(), "line",
                               line != NULL ? json_integer(line->number) : json_null(), "source",
                               line != NULL ? text_json(line->text) : json_null()));
}

static json_t *finding_json(const session *program, const wv_finding *finding) {
    json_t *calls = allocated(json_array());
    for (size_t i = 0; i < finding->call_count; i++) {
        json_t *call = place_json(program, finding->calls[i].site);
        json_object_set_new(call, "interrupt", json_boolean(finding->calls[i].is_interrupt));
        json_array_append_new(calls, call);
    }
    json_t *object = allocated(json_pack("{ss}", "kind", wv_finding_kind_name(finding->kind)));
    json_object_update_new(object, place_json(program, finding->at));
    json_object_update_new(
        object, allocated(json_pack("{sI so sI so so}", "count", (json_int_t)finding->count,
                                    "message", text_json(finding->text), "field",
                                    (json_int_t)field_of(program, finding), "seen_at",
                                    place_json(program, finding->seen_at), "calls", calls)));
    return object;
}

static void print_json(const session *program, const wv_checker *checker) {
    json_t *list = allocated(json_array());
    for (size_t i = 0; i < wv_checker_count(checker); i++) {
        json_array_append_new(list, finding_json(program, wv_checker_finding(checker, i)));
    }
    json_t *object = allocated(json_pack("{so sI sb}", "findings", list, "fields",
                                         (json_int_t)session_field(program), "crashed",
                                         program->end == SESSION_CRASHED));
    write_json(stdout, object);
    json_decref(object);
}

static bool check(session *program, bool json) {
    wv_profile *profile;
    wv_profile_options following = {
        .symbols = program->symbols, .by_calls = true, .in_call = session_is_in_call(program)};
    check_memory(wv_profile_create(program->machine, &following, &profile));
    wv_checker *checker;
    check_memory(
        wv_checker_create(profile, &(wv_check_options){.symbols = program->symbols}, &checker));

    bool ok = session_run(program, NULL, NULL);
    wv_status status = wv_checker_finish(checker);
    if (status == WV_ERROR_LIMIT) {
        ok = report("there are too many findings to keep; these are the first");
    } else {
        check_memory(status);
    }
    (json ? print_json : print_findings)(program, checker);
    ok = ok && wv_checker_count(checker) == 0;
    wv_checker_destroy(checker);
    wv_profile_destroy(profile);
    return session_finish(program) && ok;
}

static int run(int argc, char **argv) {
    check_settings settings = {.session.only_plays = true};
    option_group groups[] = {
        {"Output", check_options, &settings},
        PROGRAM_OPTION_GROUPS(&settings.session),
        {"Running", running_options, &settings.session},
        {0},
    };
    settings.session.file = parse_arguments(&check_command, groups, argc, argv)[0];
    check_session_options(&check_command, &settings.session);
    session *program = session_open(&settings.session);
    bool ok = program != NULL && check(program, settings.json);
    session_close(program);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command check_command = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "Run a program and find its mistakes",
    .description = "It finds values that were never set, writes to ROM, stacks that overrun or "
                   "are unbalanced, data that is run, a wrong DP, interrupts that do harm, and the "
                   "fast rate during the picture. Only code that runs is checked, so play the "
                   "program with --input. The exit status is 1 if there is a finding.",
    .max_operands = 1,
    .run = run,
};
