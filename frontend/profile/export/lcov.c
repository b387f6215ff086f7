// Coverage as a tracefile of lcov, in the format that geninfo(1) describes.
#include "profile/export/lcov.h"
#include "cli/files.h"

#include <wyvern/coverage.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// NULL for a program that was assembled here, or if it is not known which of several.
static const char *listing_of(const session *run) {
    const text_list *named = &run->options->symbol_files;
    return named->count == 1 ? named->items[0] : session_symbol_path(run);
}

// A listing names a file as its assembler was told it, so that is looked for beside the listing
// first. The caller frees the result, which is NULL if there is no such file.
static char *find_source(const session *run, const char *file) {
    const char *listing = listing_of(run);
    if (*file == '\0') {
        return listing != NULL ? realpath(listing, NULL) : NULL;
    }
    const char *neighbour = listing != NULL ? listing : run->name;
    char *beside = format_text("%.*s%s", (int)(path_name(neighbour) - neighbour), neighbour, file);
    char *path = realpath(listing != NULL ? beside : file, NULL);
    path = path != NULL ? path : realpath(listing != NULL ? file : beside, NULL);
    free(beside);
    return path;
}

static void write_routine_name(FILE *stream, const session *run, const wv_symbol *routine) {
    char name[256];
    wv_symbols_unique_name(run->symbols, routine, name, sizeof name);
    for (char *comma; (comma = strchr(name, ',')) != NULL;) {
        *comma = ';';
    }
    print_safely(stream, name);
    fputc('\n', stream);
}

static void write_routines(FILE *stream, const session *run, const wv_covered_line *lines,
                           size_t count) {
    size_t found = 0, hit = 0;
    for (const wv_covered_line *line = lines; line < lines + count; line++) {
        if (line->routine != NULL) {
            fprintf(stream, "FN:%" PRIu32 ",", line->source->number);
            write_routine_name(stream, run, line->routine);
            fprintf(stream, "FNDA:%" PRIu64 ",", line->entries);
            write_routine_name(stream, run, line->routine);
            found++;
            hit += line->entries > 0;
        }
    }
    fprintf(stream, "FNF:%zu\nFNH:%zu\n", found, hit);
}

static void write_branches(FILE *stream, const wv_covered_line *lines, size_t count) {
    size_t found = 0, hit = 0;
    for (const wv_covered_line *line = lines; line < lines + count; line++) {
        for (size_t way = 0; way < 2 * line->branch_count; way++) {
            const wv_covered_branch *branch = &line->branches[way / 2];
            uint64_t times = way % 2 == 0 ? branch->taken : branch->passed;
            fprintf(stream, "BRDA:%" PRIu32 ",%zu,%zu,", line->source->number, way / 2, way % 2);
            if (branch->taken + branch->passed == 0) {
                fputs("-\n", stream);
            } else {
                fprintf(stream, "%" PRIu64 "\n", times);
            }
            found++;
            hit += times > 0;
        }
    }
    fprintf(stream, "BRF:%zu\nBRH:%zu\n", found, hit);
}

static void write_lines(FILE *stream, const wv_covered_line *lines, size_t count) {
    size_t hit = 0;
    for (const wv_covered_line *line = lines; line < lines + count; line++) {
        fprintf(stream, "DA:%" PRIu32 ",%" PRIu64 "\n", line->source->number, line->runs);
        hit += line->runs > 0;
    }
    fprintf(stream, "LF:%zu\nLH:%zu\n", count, hit);
}

bool write_lcov(FILE *stream, const session *run, const wv_profile *profile) {
    wv_coverage *coverage;
    check_memory(wv_profile_coverage(profile, run->symbols, &coverage));
    const wv_covered_line *lines = coverage->lines;
    bool has_any = false;
    for (size_t first = 0, end = 0; first < coverage->line_count; first = end) {
        const char *file = lines[first].source->file;
        while (end < coverage->line_count && strcmp(lines[end].source->file, file) == 0) {
            end++;
        }
        char *path = find_source(run, file);
        if (path == NULL || strpbrk(path, "\r\n") != NULL) {
            report("%s: left out of the coverage, because the file cannot be found",
                   *file != '\0' ? file : "a listing");
        } else {
            fprintf(stream, "TN:\nSF:%s\n", path);
            write_routines(stream, run, lines + first, end - first);
            write_branches(stream, lines + first, end - first);
            write_lines(stream, lines + first, end - first);
            fputs("end_of_record\n", stream);
            has_any = true;
        }
        free(path);
    }
    wv_coverage_destroy(coverage);
    return has_any ||
           report("--lcov needs the program's source, or a listing and the files that it names");
}
