#include "profile/export/export.h"

#include <inttypes.h>
#include <string.h>

typedef struct writer {
    FILE *stream;
    const findings *found;
    const wv_routine *routine;
    const char *file; // that line numbers are of
    size_t file_count;
} writer;

// The source of an address in a routine's bank or overlay, or NULL if no file is known to hold it.
static const wv_source_line *source_at(const writer *self, const wv_routine *routine,
                                       uint16_t address) {
    wv_location location = routine->location;
    location.offset += (uint32_t)(address - location.address);
    location.address = address;
    const wv_source_line *line = wv_symbols_line_at_location(self->found->run->symbols, location);
    return is_code(routine) && line != NULL && *line->file != '\0' ? line : NULL;
}

// A number in front of each name keeps one that starts with a bracket from being misread.
static void write_name(const writer *self, const char *key, size_t number, const char *name) {
    fprintf(self->stream, "%s=(%zu) ", key, number);
    print_safely(self->stream, name);
    fputc('\n', self->stream);
}

static const char *file_of(const wv_source_line *line) {
    return line == NULL ? "???" : line->file;
}

static void enter_file(writer *self, const wv_source_line *line) {
    if (line != NULL && strcmp(line->file, self->file) != 0) {
        self->file = line->file;
        write_name(self, "fi", self->found->report->routine_count + ++self->file_count, line->file);
    }
}

static void write_position(const writer *self, uint16_t address, const wv_source_line *line) {
    fprintf(self->stream, "0x%04X %" PRIu32, address, line == NULL ? 0 : line->number);
}

static void write_cost(writer *self, uint16_t address, uint64_t cycles) {
    const wv_source_line *line = source_at(self, self->routine, address);
    enter_file(self, line);
    write_position(self, address, line);
    fprintf(self->stream, " %" PRIu64 "\n", cycles);
}

// Lines know nothing of subtrees, so they may be too dear to use.
static void write_self(writer *self) {
    wv_annotation *lines;
    check_memory(wv_annotate(self->found->profile, self->routine->id, &lines));
    uint64_t rest = self->routine->figures.self.cycles;
    for (size_t i = 0; lines->cycles <= self->routine->figures.self.cycles && i < lines->line_count;
         i++) {
        if (lines->lines[i].cost.cycles > 0) {
            write_cost(self, lines->lines[i].address, lines->lines[i].cost.cycles);
            rest -= lines->lines[i].cost.cycles;
        }
    }
    if (rest > 0) {
        write_cost(self, self->routine->first, rest);
    }
    wv_annotation_destroy(lines);
}

static void write_call(writer *self, wv_call_site site) {
    const wv_routine *callee = &self->found->report->routines[site.callee];
    const wv_source_line *start = source_at(self, callee, callee->first);
    enter_file(self, source_at(self, self->routine, site.address));
    write_name(self, "cfl", site.callee + 1, file_of(start));
    write_name(self, "cfn", site.callee + 1, callee->name);
    fprintf(self->stream, "calls=%" PRIu64 " ", site.entries);
    write_position(self, callee->first, start);
    fputc('\n', self->stream);
    write_cost(self, site.address, site.cycles);
}

// The sites share out the edge's cycles, in which recursion counts once. Returns the next edge's.
static const wv_call_site *write_edge(writer *self, const wv_call_edge *edge,
                                      const wv_call_site *first) {
    const wv_report *report = self->found->report;
    const wv_call_site *end = first;
    uint64_t weight = 0, left = edge->inclusive.cycles;
    for (; end < report->sites + report->site_count && end->caller == edge->caller &&
           end->callee == edge->callee;
         end++) {
        weight += end->cycles;
    }
    if (end == first) {
        write_call(self, (wv_call_site){edge->caller, edge->callee, self->routine->first, 1, left});
    }
    for (const wv_call_site *next = first; next < end; next++) {
        wv_call_site site = *next;
        if (weight != left && weight > 0) {
            site.cycles = (uint64_t)((double)left * (double)site.cycles / (double)weight);
        }
        site.cycles = next + 1 == end || site.cycles > left ? left : site.cycles;
        weight -= next->cycles;
        left -= site.cycles;
        write_call(self, site);
    }
    return end;
}

void write_callgrind(FILE *stream, const findings *found) {
    const wv_report *report = found->report;
    fputs("# callgrind format\nversion: 1\ncreator: wyvern " WYVERN_VERSION "\ncmd: ", stream);
    print_safely(stream, found->run->name);
    fprintf(stream, "\npositions: instr line\nevents: Cycles\nsummary: %" PRIu64 "\n",
            report->total.cycles);
    writer self = {.stream = stream, .found = found};
    const wv_call_site *site = report->sites;
    for (size_t i = 0, edge = 0; i < report->routine_count; i++) {
        self.routine = &report->routines[i];
        bool calls = edge < report->edge_count && report->edges[edge].caller == i;
        if (self.routine->figures.self.cycles == 0 && !calls) {
            continue;
        }
        const wv_source_line *start = source_at(&self, self.routine, self.routine->first);
        self.file = file_of(start);
        fputc('\n', stream);
        write_name(&self, "fl", i + 1, self.file);
        write_name(&self, "fn", i + 1, self.routine->name);
        write_self(&self);
        for (; edge < report->edge_count && report->edges[edge].caller == i; edge++) {
            site = write_edge(&self, &report->edges[edge], site);
        }
    }
}
