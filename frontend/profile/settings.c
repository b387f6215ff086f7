#include "profile/settings.h"

#include "cli/files.h"

#include <wyvern/profile.h>

#include <string.h>
#include <strings.h>

#define SORT_ORDERS "self|inclusive|calls|max|address"
#define AT(field)   offsetof(profile_settings, field)

enum { DEFAULT_TOP = 20 };

static const char *sort_value(void *field, const char *text) {
    int choice = find_choice(SORT_ORDERS, text);
    *(sort_order *)field = (sort_order)choice;
    return choice < 0 ? "one of " SORT_ORDERS : NULL;
}

static const char *range_value(void *field, const char *text) {
    const char *equals = strchr(text, '=');
    bool is_whole = equals != NULL && equals != text && strstr(equals, "..") != NULL;
    return is_whole ? text_list_value(field, text) : "NAME=FIRST..LAST";
}

static const char *budget_value(void *field, const char *text) {
    const char *equals = strrchr(text, '=');
    uint64_t cycles;
    bool is_whole =
        equals != NULL && equals != text && parse_number(equals + 1, INT64_MAX, &cycles);
    return is_whole ? text_list_value(field, text) : "ROUTINE=CYCLES";
}

static const char *raster_value(void *field, const char *text) {
    const char *extension = path_extension(text);
    bool is_known = strcasecmp(extension, ".svg") == 0 || strcasecmp(extension, ".png") == 0;
    return is_known ? text_value(field, text) : "a file name that ends in .svg or .png";
}

static const char *field_value(void *field, const char *text) {
    optional_number *number = field;
    number->given = true;
    return number_value(&number->value, text);
}

static const option measuring_options[] = {
    {"from-field", 0, "N", "Leave out the first N fields", number_value, AT(from_field)},
    {"start", 0, "LABEL", "Measure from the first arrival at LABEL", text_value, AT(start)},
    {"stop", 0, "LABEL", "End the run at the next arrival at LABEL", text_value, AT(stop)},
    {"subtree", 0, "ROUTINE", "Count only ROUTINE and what it calls", text_value, AT(subtree)},
    {"idle", 0, "ROUTINE", "Count ROUTINE as waiting, as for a delay loop; may be repeated",
     text_list_value, AT(idle)},
    {"range", 0, "NAME=FIRST..LAST", "Count these addresses as one routine; may be repeated",
     range_value, AT(ranges)},
    {"by-calls", 0, NULL, "Start no routine at a label that is never called, such as a loop's",
     flag_value, AT(by_calls)},
    {0},
};

static const option report_options[] = {
    {"top", 0, "N", "Show N routines, or with 0 all; the default is 20", number_value, AT(top)},
    {"sort", 0, "ORDER", "Sort by self (the default), inclusive, calls, max or address", sort_value,
     AT(sort)},
    {"totals", 0, NULL, "Show the whole run's figures, and not those of one game frame", flag_value,
     AT(totals)},
    {"open", 0, "ROW", "Show the labels that a row of the table takes in; may be repeated",
     text_list_value, AT(opened)},
    {"histogram", 0, "ROUTINE", "Show how the cost of ROUTINE's entries is spread; may be repeated",
     text_list_value, AT(histograms)},
    {"tree", 0, NULL, "Show the call tree", flag_value, AT(tree)},
    {"callers", 0, "ROUTINE", "Show what calls ROUTINE, and what it calls; may be repeated",
     text_list_value, AT(callers)},
    {"annotate", 0, "ROUTINE", "Show ROUTINE line by line; may be repeated", text_list_value,
     AT(annotate)},
    {"fields", 0, NULL,
     "Show how busy the fields and the game's frames were, and what ran in the worst", flag_value,
     AT(fields)},
    {"laps", 0, "LABEL",
     "The same between arrivals at LABEL, such as a game frame or one sprite; may be repeated",
     text_list_value, AT(laps)},
    {"tears", 0, NULL, "Show the calls whose screen writes were split between two fields",
     flag_value, AT(tears)},
    {"budget", 0, "ROUTINE=CYCLES", "Fail if the worst entry takes more; may be repeated",
     budget_value, AT(budgets)},
    {"compare", 0, "OLD.json", "Show what has changed since a saved profile", text_value,
     AT(compare)},
    {"json", 0, NULL, "Print JSON in place of the tables", flag_value, AT(json)},
    {0},
};

static const option export_options[] = {
    {"save", 0, "FILE", "The JSON, for --compare", text_value, AT(exports[EXPORT_JSON])},
    {"csv", 0, "FILE", "The routines, for a spreadsheet", text_value, AT(exports[EXPORT_CSV])},
    {"callgrind", 0, "FILE", "For KCachegrind and callgrind_annotate", text_value,
     AT(exports[EXPORT_CALLGRIND])},
    {"folded", 0, "FILE", "Folded stacks, for flame graphs", text_value,
     AT(exports[EXPORT_FOLDED])},
    {"lcov", 0, "FILE", "Line and branch coverage, for genhtml", text_value,
     AT(exports[EXPORT_LCOV])},
    {"trace-events", 0, "FILE", "Every call, for Perfetto and Chrome's performance panel",
     text_value, AT(exports[EXPORT_TRACE_EVENTS])},
    {"raster", 0, "FILE.svg|FILE.png",
     "Which routine ran on which scan line, beside the picture, in the busiest field", raster_value,
     AT(exports[EXPORT_RASTER])},
    {"raster-field", 0, "N", "Draw field N instead, counted from 0", field_value, AT(raster_field)},
    {0},
};

static void check_fields(const profile_settings *settings) {
    unsigned long frames =
        settings->session.frames != 0 ? settings->session.frames : DEFAULT_FRAMES;
    if (settings->from_field >= frames) {
        usage_error(&profile_command, "--from-field must be below --frames, which is %lu", frames);
    }
    optional_number drawn = settings->raster_field;
    if (drawn.given && settings->exports[EXPORT_RASTER] == NULL) {
        usage_error(&profile_command, "--raster-field needs --raster");
    }
    if (drawn.given && drawn.value >= frames) {
        usage_error(&profile_command, "--raster-field must be below --frames, which is %lu",
                    frames);
    }
}

void read_profile_settings(profile_settings *settings, int argc, char **argv) {
    *settings = (profile_settings){.top = DEFAULT_TOP};
    option_group groups[] = {
        {"What to measure", measuring_options, settings},
        {"What to show", report_options, settings},
        {"Files to write (- is standard output)", export_options, settings},
        PROGRAM_OPTION_GROUPS(&settings->session),
        {"Running", running_options, &settings->session},
        {0},
    };
    settings->session.file = parse_arguments(&profile_command, groups, argc, argv)[0];
    check_session_options(&profile_command, &settings->session);
    check_fields(settings);
    if (settings->laps.count > WV_MAX_LAPS) {
        usage_error(&profile_command, "--laps may be given at most %d times", WV_MAX_LAPS);
    }
    unsigned printers = settings->json;
    for (size_t i = 0; i < EXPORT_COUNT; i++) {
        printers += settings->exports[i] != NULL && strcmp(settings->exports[i], "-") == 0;
    }
    if (printers > 1) {
        usage_error(&profile_command, "only one output can go to standard output");
    }
    settings->prints_text = printers == 0;
}
