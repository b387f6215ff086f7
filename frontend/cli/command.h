// Subcommands and their options. Tables drive both the parsing and --help.
//
//     typedef struct settings { const char *output; bool json; } settings;
//     static const option options[] = {
//         {"output", 'o', "FILE", "Where to write", text_value, offsetof(settings, output)},
//         {"json", 0, NULL, "Print JSON", flag_value, offsetof(settings, json)},
//         {0},
//     };
//     static int run(int argc, char **argv) {
//         settings chosen = {0};
//         option_group groups[] = {{"Options", options, &chosen}, {0}};
//         char **operands = parse_arguments(&my_command, groups, argc, argv);
//         ...
//     }
#ifndef FRONTEND_CLI_COMMAND_H
#define FRONTEND_CLI_COMMAND_H

#include "cli/messages.h"

#include <stddef.h>

enum {
    EXIT_USAGE = 2 // beside EXIT_SUCCESS, and EXIT_FAILURE for bad input or a failed check
};

typedef struct command {
    const char *name;
    const char *operands;    // as usage shows them: "[FILE]"
    const char *summary;     // one line, with no full stop
    const char *description; // a paragraph for --help, which wraps it; may be NULL
    int min_operands, max_operands;
    int (*run)(int argc, char **argv); // argv[0] is the command's name; returns the exit status
} command;

// Stores an option's argument in `field`, and returns NULL. If the text will not do, it returns
// what was expected instead, such as "a number". cli/values.h has the common ones.
typedef const char *value_parser(void *field, const char *text);

typedef struct option_entry {
    const char *name;
    char letter;          // or 0
    const char *argument; // "FILE", "ADDR", "N", "one|two", or NULL if it takes none
    const char *help;     // with a capital and no full stop; --help wraps it
    value_parser *parse;  // called each time that the option is given
    size_t offset;        // of its field in the group's settings
} option;

typedef struct option_group {
    const char *title;
    const option *options; // ends with {0}
    void *settings;
} option_group;

// Fills in the settings of `groups`, which ends with {0}, and returns the operands, which end with
// NULL. Exits after --help or wrong usage.
char **parse_arguments(const command *self, const option_group *groups, int argc, char **argv);

// Reports wrong usage, points to --help and exits with EXIT_USAGE.
PRINTF_LIKE(2, 3) _Noreturn void usage_error(const command *self, const char *format, ...);

// Exits, or ends the try_parsing that is in progress. An option that only prints ends with this.
_Noreturn void stop_parsing(int status);

// For a command line that comes from another program. Where `parse` would have exited, for wrong
// usage or after --help, this returns false.
bool try_parsing(void (*parse)(void *context), void *context);

#endif
