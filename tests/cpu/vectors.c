// cpu_vectors FILE...: runs single-instruction vectors, and compares every bus cycle.
// docs/accuracy.md describes the format.
#include <wyvern/cpu.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CYCLES = 64, MAX_REPORTS = 20, LINE_COUNT = 3 };

typedef struct bus_cycle {
    char kind; // r, w, or x for any read
    uint16_t address;
    uint8_t data;
} bus_cycle;

typedef struct vector {
    const char *name;
    wv_registers before, after;
    uint8_t cc_mask;
    uint64_t lines[LINE_COUNT]; // bit k: asserted in cycle k
    unsigned cycle_count;
    bus_cycle cycles[MAX_CYCLES];
} vector;

typedef struct rig {
    const vector *vector;
    wv_cpu *cpu;
    unsigned cycle;
    char fault[100];
    uint8_t memory[0x10000];
} rig;

typedef struct reader {
    char *at;
    bool failed;
} reader;

static uint64_t read_number(reader *in, int base) {
    char *start = in->at;
    uint64_t number = strtoull(start, &in->at, base);
    in->failed |= in->at == start;
    return number;
}

static wv_registers read_registers(reader *in) {
    wv_registers registers;
    uint8_t *const bytes[] = {&registers.cc, &registers.a, &registers.b, &registers.dp};
    uint16_t *const words[] = {&registers.x, &registers.y, &registers.u, &registers.s,
                               &registers.pc};
    for (size_t i = 0; i < 4; i++) {
        *bytes[i] = (uint8_t)read_number(in, 16);
    }
    for (size_t i = 0; i < 5; i++) {
        *words[i] = (uint16_t)read_number(in, 16);
    }
    return registers;
}

static bool read_cycle(reader *in, bus_cycle *cycle) {
    in->at += strspn(in->at, " \t");
    if (*in->at == '\0' || strchr("rwx", *in->at) == NULL) {
        return false;
    }
    cycle->kind = *in->at++;
    cycle->address = (uint16_t)read_number(in, 16);
    if (*in->at != ':') {
        return false;
    }
    in->at++;
    cycle->data = (uint8_t)read_number(in, 16);
    return true;
}

static bool parse_vector(char *line, vector *v) {
    reader in = {.at = line + strcspn(line, " \t")};
    if (*in.at == '\0') {
        return false;
    }
    *in.at++ = '\0';
    v->name = line;
    v->before = read_registers(&in);
    v->after = read_registers(&in);
    v->cc_mask = (uint8_t)read_number(&in, 16);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        v->lines[i] = read_number(&in, 16);
    }
    v->cycle_count = (unsigned)read_number(&in, 10);
    if (v->cycle_count > MAX_CYCLES) {
        return false;
    }
    for (unsigned i = 0; i < v->cycle_count; i++) {
        if (!read_cycle(&in, &v->cycles[i])) {
            return false;
        }
    }
    return !in.failed;
}

static void check_cycle(rig *r, bus_cycle seen) {
    unsigned number = r->cycle++;
    if (number >= r->vector->cycle_count) {
        return;
    }
    for (unsigned line = 0; line < LINE_COUNT; line++) {
        wv_cpu_set_line(r->cpu, (wv_interrupt)line, (r->vector->lines[line] >> number & 1) != 0);
    }
    bus_cycle wanted = r->vector->cycles[number];
    bool same = wanted.kind == 'x' ? seen.kind == 'r'
                                   : seen.kind == wanted.kind && seen.address == wanted.address &&
                                         seen.data == wanted.data;
    if (!same && r->fault[0] == '\0') {
        snprintf(r->fault, sizeof r->fault, "cycle %u is %c%04X:%02X, not %c%04X:%02X", number,
                 seen.kind, seen.address, seen.data, wanted.kind, wanted.address, wanted.data);
    }
}

static uint8_t rig_read(void *context, uint16_t address) {
    rig *r = context;
    check_cycle(r, (bus_cycle){'r', address, r->memory[address]});
    return r->memory[address];
}

static void rig_write(void *context, uint16_t address, uint8_t value) {
    rig *r = context;
    check_cycle(r, (bus_cycle){'w', address, value});
    r->memory[address] = value;
}

static void check_outcome(rig *r) {
    const vector *v = r->vector;
    wv_registers got = wv_cpu_registers(r->cpu);
    got.cc &= v->cc_mask;
    if (r->cycle != v->cycle_count) {
        snprintf(r->fault, sizeof r->fault, "took %u cycles, not %u", r->cycle, v->cycle_count);
    } else if (memcmp(&got, &v->after, sizeof got) != 0) {
        snprintf(r->fault, sizeof r->fault, "left %02X %02X %02X %02X %04X %04X %04X %04X %04X",
                 got.cc, got.a, got.b, got.dp, got.x, got.y, got.u, got.s, got.pc);
    }
}

// NULL if it passes; otherwise what went wrong.
static const char *run_vector(rig *r, const vector *v) {
    r->vector = v;
    r->cycle = 0;
    r->fault[0] = '\0';
    for (unsigned i = v->cycle_count; i-- > 0;) {
        if (v->cycles[i].kind == 'r') {
            r->memory[v->cycles[i].address] = v->cycles[i].data;
        }
    }
    if (wv_cpu_create(&(wv_bus){r, rig_read, rig_write}, &r->cpu) != WV_OK) {
        return "out of memory";
    }
    wv_cpu_set_registers(r->cpu, &v->before);
    wv_cpu_run(r->cpu, v->cycle_count);
    if (r->fault[0] == '\0') {
        check_outcome(r);
    }
    wv_cpu_destroy(r->cpu);
    return r->fault[0] != '\0' ? r->fault : NULL;
}

typedef struct tally {
    unsigned passed, failed;
} tally;

static void run_file(const char *path, tally *total) {
    static rig r;
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
        total->failed++;
        return;
    }
    char line[2048];
    for (unsigned number = 1; fgets(line, sizeof line, file) != NULL; number++) {
        if (line[strspn(line, " \t\r\n")] == '\0') {
            continue;
        }
        vector v = {.name = "?"};
        const char *fault = parse_vector(line, &v) ? run_vector(&r, &v) : "not a vector";
        if (fault == NULL) {
            total->passed++;
        } else if (total->failed++ < MAX_REPORTS) {
            fprintf(stderr, "%s:%u: %s: %s\n", path, number, v.name, fault);
        }
    }
    fclose(file);
}

int main(int argc, char **argv) {
    bool wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
    if (argc < 2 || wants_help) {
        fputs("usage: cpu_vectors FILE...\n", wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    tally total = {0};
    for (int i = 1; i < argc; i++) {
        run_file(argv[i], &total);
    }
    printf("%u passed, %u failed\n", total.passed, total.failed);
    return total.failed == 0 && total.passed > 0 ? 0 : 1;
}
