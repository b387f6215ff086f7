#include "profile/export/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

char *harmless_text(const char *text) {
    char *result = NULL;
    size_t size;
    FILE *stream = allocated(open_memstream(&result, &size));
    print_safely(stream, text);
    fclose(stream);
    return allocated(result);
}

// CSV

static void write_csv_text(FILE *stream, const char *name) {
    char *text = harmless_text(name);
    // A spreadsheet would take these for a formula, quoted or not.
    fputs(*text != '\0' && strchr("=+-@", *text) != NULL ? "\"'" : "\"", stream);
    for (const char *next = text; *next != '\0'; next++) {
        fprintf(stream, *next == '"' ? "\"%c" : "%c", *next);
    }
    fputc('"', stream);
    free(text);
}

void write_csv(FILE *stream, const findings *found) {
    fputs("name,address,calls,jumps,self,inclusive,min,mean,max,waiting,inclusive_waiting,"
          "field_share,inclusive_field_share,boot_rom,delay,inclusive_delay\n",
          stream);
    for (size_t i = 0; i < found->report->routine_count; i++) {
        const wv_routine *routine = &found->report->routines[i];
        const wv_figures *figures = &routine->figures;
        write_csv_text(stream, routine->name);
        fprintf(stream, ",%u,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, routine->first,
                figures->calls, figures->jumps, figures->self.cycles, figures->inclusive.cycles);
        if (was_entered(figures)) {
            fprintf(stream, ",%" PRIu64 ",%.2f,%" PRIu64, figures->min, figures->mean,
                    figures->max);
        } else {
            fputs(",,,", stream);
        }
        fprintf(stream, ",%" PRIu64 ",%" PRIu64 ",%.6f,%.6f,%d,%" PRIu64 ",%" PRIu64 "\n",
                figures->waiting.cycles, figures->inclusive_waiting.cycles,
                field_share(found, figures->self.ticks),
                field_share(found, figures->inclusive.ticks), routine->is_system,
                figures->delay.cycles, figures->inclusive_delay.cycles);
    }
}

// Folded stacks

void write_folded(FILE *stream, const findings *found) {
    const wv_report *report = found->report;
    char **path = (char **)allocated(calloc(report->tree_size + 1, sizeof(char *)));
    for (const wv_tree_node *node = report->tree; node < report->tree + report->tree_size; node++) {
        free(path[node->depth]);
        char *name = path[node->depth] = harmless_text(report->routines[node->routine].name);
        for (char *mark; (mark = strpbrk(name, "; ")) != NULL;) {
            *mark = '_';
        }
        for (size_t i = 0; i <= node->depth && node->figures.self.cycles > 0; i++) {
            fprintf(stream, "%s%c", path[i], i < node->depth ? ';' : ' ');
        }
        if (node->figures.self.cycles > 0) {
            fprintf(stream, "%" PRIu64 "\n", node->figures.self.cycles);
        }
    }
    for (size_t i = 0; path[i] != NULL; i++) {
        free(path[i]);
    }
    free((void *)path);
}
