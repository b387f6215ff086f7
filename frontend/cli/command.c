#include "cli/command.h"

#include <getopt.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 96,
    FIRST_LONG_CODE = 256, // getopt's code for an option with no letter is this plus its index
    HELP_COLUMN = 30,
    HELP_WIDTH = 100,
};

static const option help_option = {"help", 'h', NULL, "Show this help", NULL, 0};

// Every group's options, in the two forms that getopt_long takes.
typedef struct option_table {
    const option *options[MAX_OPTIONS];
    void *fields[MAX_OPTIONS];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
    int count;
} option_table;

static jmp_buf *way_out;

void stop_parsing(int status) {
    if (way_out != NULL) {
        longjmp(*way_out, 1);
    }
    exit(status);
}

bool try_parsing(void (*parse)(void *context), void *context) {
    jmp_buf here;
    if (setjmp(here) != 0) {
        way_out = NULL;
        return false;
    }
    way_out = &here;
    optind = 0; // makes getopt start afresh
    parse(context);
    way_out = NULL;
    return true;
}

void usage_error(const command *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'wyvern %s%s--help'.\n", self ? self->name : "", self ? " " : "");
    stop_parsing(EXIT_USAGE);
}

// Prints words from `column` on, and starts further lines at the same column.
static void print_wrapped(const char *text, int column) {
    int at = column;
    while (*text != '\0') {
        int length = (int)strcspn(text, " ");
        if (at > column && at + 1 + length > HELP_WIDTH) {
            printf("\n%*s", column, "");
            at = column;
        }
        at += printf("%s%.*s", at > column ? " " : "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    putchar('\n');
}

static void print_option(const option *entry) {
    int width = entry->letter != 0 ? printf("  -%c, ", entry->letter) : printf("      ");
    width += printf("--%s", entry->name);
    if (entry->argument != NULL) {
        width += printf(" %s", entry->argument);
    }
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s", HELP_COLUMN - width, "");
    print_wrapped(entry->help, HELP_COLUMN);
}

static void print_help(const command *self, const option_group *groups) {
    printf("Usage: wyvern %s [OPTION]... %s\n%s.\n", self->name, self->operands, self->summary);
    if (self->description != NULL) {
        putchar('\n');
        print_wrapped(self->description, 0);
    }
    for (const option_group *group = groups; group->options != NULL; group++) {
        if (group->title != NULL) {
            printf("\n%s:\n", group->title);
        }
        for (const option *entry = group->options; entry->name != NULL; entry++) {
            print_option(entry);
        }
    }
    print_option(&help_option);
}

static void add_option(option_table *table, const option *entry, void *field) {
    int index = table->count++;
    if (index == MAX_OPTIONS) {
        abort();
    }
    table->options[index] = entry;
    table->fields[index] = field;
    table->long_options[index] = (struct option){
        .name = entry->name,
        .has_arg = entry->argument != NULL ? required_argument : no_argument,
        .val = entry->letter != 0 ? entry->letter : FIRST_LONG_CODE + index,
    };
    if (entry->letter != 0) {
        char *end = strchr(table->letters, '\0');
        end[0] = entry->letter;
        end[1] = entry->argument != NULL ? ':' : '\0';
    }
}

static int find_option(const option_table *table, int code) {
    for (int index = 0; index < table->count; index++) {
        if (table->long_options[index].val == code) {
            return index;
        }
    }
    return -1;
}

static _Noreturn void reject_option(const command *self, const option_table *table,
                                    const char *word) {
    int index = find_option(table, optopt);
    if (index < 0 && optopt != 0) {
        usage_error(self, "unknown option -%c", optopt);
    }
    if (index < 0) {
        usage_error(self, "unknown or ambiguous option %s", word);
    }
    const option *entry = table->options[index];
    if (entry->argument == NULL) {
        usage_error(self, "--%s takes no value", entry->name);
    }
    usage_error(self, "--%s needs %s", entry->name, entry->argument);
}

char **parse_arguments(const command *self, const option_group *groups, int argc, char **argv) {
    option_table table = {.letters = ":"}; // the colon silences getopt's own messages
    add_option(&table, &help_option, NULL);
    for (const option_group *group = groups; group->options != NULL; group++) {
        for (const option *entry = group->options; entry->name != NULL; entry++) {
            add_option(&table, entry, (char *)group->settings + entry->offset);
        }
    }

    int code;
    while ((code = getopt_long(argc, argv, table.letters, table.long_options, NULL)) != -1) {
        int index = find_option(&table, code);
        if (index < 0) {
            reject_option(self, &table, argv[optind - 1]);
        }
        const option *entry = table.options[index];
        if (entry == &help_option) {
            print_help(self, groups);
            stop_parsing(EXIT_SUCCESS);
        }
        const char *expected = entry->parse(table.fields[index], optarg);
        if (expected != NULL) {
            usage_error(self, "--%s: expected %s, not '%s'", entry->name, expected, optarg);
        }
    }

    if (argc - optind < self->min_operands) {
        usage_error(self, "%s needs %s", self->name, self->operands);
    }
    if (argc - optind > self->max_operands) {
        usage_error(self, "unexpected argument '%s'", argv[optind + self->max_operands]);
    }
    return argv + optind;
}
