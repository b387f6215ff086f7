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
          "field_share,inclusive_field_share,boot_rom\n",
          stream);
    for (size_t i = 0; i < found->report->routine_count; i++) {
        const wv_routine *routine = &found->report->routines[i];
        const wv_figures *figures = &routine->figures;
        write_csv_text(stream, routine->name);
        fprintf(stream, ",%u,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, routine->first,
                figures->calls, figures->jumps, figures->self.cycles, figures->inclusive.cycles);
        if (figures->calls > 0) {
            fprintf(stream, ",%" PRIu64 ",%.2f,%" PRIu64, figures->min, figures->mean,
                    figures->max);
        } else {
            fputs(",,,", stream);
        }
        fprintf(stream, ",%" PRIu64 ",%" PRIu64 ",%.6f,%.6f,%d\n", figures->waiting.cycles,
                figures->inclusive_waiting.cycles, field_share(found, figures->self.ticks),
                field_share(found, figures->inclusive.ticks), routine->is_system);
    }
}

// Callgrind

// Where a routine's source begins, or NULL if no file is known to hold it.
static const wv_source_line *source_of(const findings *found, const wv_routine *routine) {
    const wv_source_line *line = wv_symbols_line_at(found->run->symbols, routine->first);
    return is_code(routine) && line != NULL && *line->file != '\0' ? line : NULL;
}

// A number in front of each name keeps one that starts with a bracket from being misread.
static void write_function(FILE *stream, const findings *found, const char *prefix, size_t index) {
    const wv_routine *routine = &found->report->routines[index];
    const wv_source_line *source = source_of(found, routine);
    fprintf(stream, "%sfl=(%zu) ", prefix, index + 1);
    print_safely(stream, source == NULL ? "???" : source->file);
    fprintf(stream, "\n%sfn=(%zu) ", prefix, index + 1);
    print_safely(stream, routine->name);
    fputc('\n', stream);
}

static void write_position(FILE *stream, const findings *found, const wv_routine *routine) {
    const wv_source_line *source = source_of(found, routine);
    fprintf(stream, "0x%04X %" PRIu32, routine->first, source == NULL ? 0 : source->number);
}

// Returns the cycles that it wrote. Lines know nothing of subtrees, so they may be too dear.
static uint64_t write_lines(FILE *stream, const findings *found, const wv_routine *routine) {
    const wv_source_line *first = source_of(found, routine);
    wv_annotation *lines;
    check_memory(wv_annotate(found->profile, routine->id, &lines));
    uint64_t cycles = lines->cycles <= routine->figures.self.cycles ? lines->cycles : 0;
    for (size_t i = 0; cycles > 0 && i < lines->line_count; i++) {
        const wv_annotated_line *line = &lines->lines[i];
        bool is_in_file =
            first != NULL && line->source != NULL && strcmp(line->source->file, first->file) == 0;
        if (line->cost.cycles > 0) {
            fprintf(stream, "0x%04X %" PRIu32 " %" PRIu64 "\n", line->address,
                    is_in_file ? line->source->number : 0, line->cost.cycles);
        }
    }
    wv_annotation_destroy(lines);
    return cycles;
}

static void write_call(FILE *stream, const findings *found, const wv_call_edge *edge) {
    uint64_t entries = edge->calls + edge->jumps;
    write_function(stream, found, "c", edge->callee);
    fprintf(stream, "calls=%" PRIu64 " ", entries > 0 ? entries : 1);
    write_position(stream, found, &found->report->routines[edge->callee]);
    fputc('\n', stream);
    write_position(stream, found, &found->report->routines[edge->caller]);
    fprintf(stream, " %" PRIu64 "\n", edge->inclusive.cycles);
}

void write_callgrind(FILE *stream, const findings *found) {
    const wv_report *report = found->report;
    fputs("# callgrind format\nversion: 1\ncreator: wyvern " WYVERN_VERSION "\ncmd: ", stream);
    print_safely(stream, found->run->name);
    fprintf(stream, "\npositions: instr line\nevents: Cycles\nsummary: %" PRIu64 "\n",
            report->total.cycles);
    const wv_call_edge *edge = report->edges;
    for (size_t i = 0; i < report->routine_count; i++) {
        const wv_routine *routine = &report->routines[i];
        bool calls = edge < report->edges + report->edge_count && edge->caller == i;
        if (routine->figures.self.cycles == 0 && !calls) {
            continue;
        }
        fputc('\n', stream);
        write_function(stream, found, "", i);
        uint64_t rest = routine->figures.self.cycles - write_lines(stream, found, routine);
        if (rest > 0) {
            write_position(stream, found, routine);
            fprintf(stream, " %" PRIu64 "\n", rest);
        }
        for (; edge < report->edges + report->edge_count && edge->caller == i; edge++) {
            write_call(stream, found, edge);
        }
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
