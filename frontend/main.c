#include "cli/command.h"
#include "cli/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

extern const command run_command, profile_command, time_command, compare_command, map_command,
    check_command, advise_command, asm_command, sprite_command, tiles_command, pack_command,
    dap_command, info_command;

static const command *const commands[] = {
    &run_command,    &profile_command,
    &time_command,   &compare_command,
    &map_command,    &check_command,
    &advise_command, &asm_command,
    &sprite_command, &tiles_command,
    &pack_command,   &dap_command,
    &info_command,   NULL,
};

static const command *find_command(const char *name) {
    const command *const *entry = commands;
    while (*entry != NULL && strcmp((*entry)->name, name) != 0) {
        entry++;
    }
    return *entry;
}

static void print_overview(void) {
    puts("Usage: wyvern [COMMAND] [OPTION]... [FILE]\n"
         "Run and profile 6809 programs for the Dragon and the Tandy CoCo.\n\n"
         "The default command is run, so 'wyvern' alone shows the demo.\n\n"
         "Commands:");
    for (const command *const *entry = commands; *entry != NULL; entry++) {
        printf("  %-10s%s\n", (*entry)->name, (*entry)->summary);
    }
    puts("\nOptions:\n"
         "  -h, --help                  Show this help; after a command, show its options\n"
         "      --version               Show the version\n\n"
         "Numbers are written 31, 0x1F or '$1F'. The exit status is 0 for success, 1 for bad\n"
         "input or a failed check, and 2 for wrong usage.");
}

static int dispatch(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_overview();
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--version") == 0) {
        puts("wyvern " WYVERN_VERSION);
        return EXIT_SUCCESS;
    }
    const command *chosen = find_command(word);
    if (chosen != NULL) {
        return chosen->run(argc - 1, argv + 1);
    }
    bool is_option_or_path = word[0] == '-' || strpbrk(word, "./") != NULL;
    if (argc > 1 && !is_option_or_path) {
        usage_error(NULL, "unknown command '%s'", word);
    }
    return run_command.run(argc, argv);
}

int main(int argc, char **argv) {
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    int status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS) {
        report("cannot write to standard output: %s", strerror(errno));
        status = EXIT_FAILURE;
    }
    die_if_interrupted();
    return status;
}
