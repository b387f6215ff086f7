#include "engine/contract.h"

#include <wyvern/debug.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELD = 512,
    REGISTER_COUNT = 8,
};

// D is last, and stands for the first two.
static const char *const REGISTER_NAMES[] = {"A", "B", "X", "Y", "U", "S", "DP", "CC", "D"};

static void list_registers(const wv_registers *from, unsigned values[REGISTER_COUNT]) {
    const unsigned listed[] = {from->a, from->b, from->x,  from->y,
                               from->u, from->s, from->dp, from->cc};
    memcpy(values, listed, sizeof listed);
}

// The registers that `text` names just before `suffix`.
static unsigned registers_in(const char *text, const char *suffix) {
    unsigned found = 0;
    while (*text != '\0') {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_') {
            length++;
        }
        for (unsigned index = 0; index < COUNT_OF(REGISTER_NAMES); index++) {
            if (strlen(REGISTER_NAMES[index]) == length &&
                strncmp(text, REGISTER_NAMES[index], length) == 0 &&
                strncmp(text + length, suffix, strlen(suffix)) == 0) {
                found |= index == REGISTER_COUNT ? 3 : 1U << index;
            }
        }
        text += length > 0 ? length : 1;
    }
    return found;
}

// Copies the text after `label` in the comment at `header`, with the indented lines that follow.
static void read_field(const char *header, const char *label, char *field, size_t size) {
    size_t used = 0;
    bool inside = false;
    field[0] = '\0';
    for (const char *line = header; *line == ';'; line += strcspn(line, "\n") + 1) {
        const char *text = line + 1;
        if (strncmp(line, label, strlen(label)) == 0) {
            inside = true;
            text = line + strlen(label);
        } else if (strncmp(line, ";  ", 3) != 0) {
            inside = false;
        }
        if (inside && used < size) {
            text += strspn(text, " ");
            used += (size_t)snprintf(field + used, size - used, "%.*s ", (int)strcspn(text, "\n"),
                                     text);
        }
    }
}

contract contract_read(rig *bench, const char *path, const char *name) {
    contract routine = {.bench = bench,
                        .name = name,
                        .address = rig_symbol(bench, name),
                        .nearest_least = -1,
                        .nearest_most = -1};
    char text[MAX_FIELD];
    snprintf(text, sizeof text, "%s/%s", SOURCE_DIR, path);
    char *source = test_read_file(text, NULL);
    snprintf(text, sizeof text, "; %s:", name);
    const char *header = strstr(source, text);
    if (header != NULL) {
        read_field(header, "; out:", text, sizeof text);
        routine.may_change = registers_in(text, " =");
        read_field(header, "; clobbers:", text, sizeof text);
        routine.may_change |= registers_in(text, "");
        read_field(header, "; cycles:", routine.cycles, sizeof routine.cycles);
    }
    free(source);
    if (!isdigit((unsigned char)routine.cycles[0])) {
        fail_msg("%s has no header with cycles for %s", path, name);
    }
    return routine;
}

static const term *find_term(const term *terms, const char *name, size_t length) {
    for (; terms != NULL && terms->name != NULL; terms++) {
        if (strlen(terms->name) == length && strncmp(terms->name, name, length) == 0) {
            return terms;
        }
    }
    return NULL;
}

// Adds up the sum at `*text`, and moves past it.
static long evaluate(const char **text, const term *terms) {
    long sum = 0;
    for (;;) {
        char *end = NULL;
        long value = strtol(*text, &end, 10);
        if (*end == '*') {
            size_t length = strspn(++end, "abcdefghijklmnopqrstuvwxyz_");
            const term *factor = find_term(terms, end, length);
            if (factor == NULL) {
                fail_msg("the test gives no value for %.*s", (int)length, end);
                return 0;
            }
            value *= factor->value;
            end += length;
        }
        sum += value;
        *text = end;
        if (strncmp(end, " + ", 3) != 0) {
            return sum;
        }
        *text += 3;
    }
}

static void count_waiting(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    *(long *)context += step->kind == WV_STEP_WAIT ? (long)step->cycles : 0;
}

static void check_kept(const contract *routine, const wv_registers *before,
                       const wv_registers *after) {
    unsigned old[REGISTER_COUNT];
    unsigned now[REGISTER_COUNT];
    list_registers(before, old);
    list_registers(after, now);
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        if (old[index] != now[index] && (routine->may_change >> index & 1) == 0) {
            fail_msg("%s changes %s, which its header keeps", routine->name, REGISTER_NAMES[index]);
        }
    }
}

static void approach(long *nearest, long gap) {
    *nearest = *nearest < 0 || gap < *nearest ? gap : *nearest;
}

long contract_call(contract *routine, wv_registers *registers, const term *terms) {
    const wv_registers before = *registers;
    long waiting = 0;
    const wv_observer observer = {.context = &waiting, .step = count_waiting};
    assert_int_equal(wv_add_observer(routine->bench->machine, &observer), WV_OK);
    long cycles = (long)rig_call_at(routine->bench, routine->address, registers);
    wv_remove_observer(routine->bench->machine, &observer);
    const term *left_out = find_term(terms, "", 0);
    cycles -= waiting + (left_out != NULL ? left_out->value : 0);
    check_kept(routine, &before, registers);

    const char *text = routine->cycles;
    long least = evaluate(&text, terms);
    long most = least;
    if (strncmp(text, " to ", 4) == 0) {
        text += 4;
        most = evaluate(&text, terms);
    }
    if (cycles < least || cycles > most) {
        fail_msg("%s took %ld cycles, and its header allows %ld to %ld", routine->name, cycles,
                 least, most);
    }
    approach(&routine->nearest_least, cycles - least);
    approach(&routine->nearest_most, most - cycles);
    return cycles;
}

void contract_finish(const contract *routine) {
    if (routine->nearest_least != 0 || routine->nearest_most != 0) {
        fail_msg("%s came no nearer than %ld cycles to its header's least, and %ld to its most",
                 routine->name, routine->nearest_least, routine->nearest_most);
    }
}
