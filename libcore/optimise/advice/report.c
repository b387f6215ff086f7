// From edits to the advice that a caller sees.
#include "optimise/advice/adviser.h"

#include <stdlib.h>
#include <string.h>

typedef struct reporter {
    adviser *from;
    wv_pool *pool;
    uint32_t first_file; // a module's made-up main source is left out
    LIST(wv_saving) savings;
} reporter;

static const char *own_text(const reporter *self, const char *text) {
    return text != NULL ? wv_pool_copy(self->pool, text, strlen(text)) : NULL;
}

static char *print_slot(const reporter *self, const slot *shown, const statement *statements,
                        int count) {
    wv_buffer *text = &self->from->scratch;
    text->size = 0;
    wv_slot_print(shown, statements, count, 0, "\n", text);
    if (text->failed) {
        longjmp(*self->pool->escape, 1);
    }
    return wv_pool_copy(self->pool, text->size > 0 ? text->data : "", text->size);
}

static wv_line_change describe(const reporter *self, change made, bool is_from_original) {
    const slot *shown = &self->from->source.slots.items[made.slot];
    char *before = is_from_original ? print_slot(self, shown, &shown->original, 1)
                                    : print_slot(self, shown, shown->now, shown->count);
    before[strlen(before) - (*before != '\0')] = '\0';
    return (wv_line_change){shown->line->file - self->first_file, shown->line->line, before,
                            print_slot(self, shown, made.now, made.count)};
}

// Such a line only runs more or less often now.
static bool is_as_before(const wv_line_change *line) {
    size_t length = strlen(line->before);
    return strncmp(line->before, line->after, length) == 0 &&
           strcmp(line->after + length, "\n") == 0;
}

static int by_slot(const void *a, const void *b) {
    return ((const change *)a)->slot - ((const change *)b)->slot;
}

static void add_saving(reporter *self, const edit *made, wv_safety safety) {
    wv_line_change *changes = NEW(self->pool, wv_line_change, made->changes.count);
    if (made->changes.count > 1) {
        qsort(made->changes.items, made->changes.count, sizeof(change), by_slot);
    }
    size_t count = 0;
    for (size_t i = 0; i < made->changes.count; i++) {
        changes[count] = describe(self, made->changes.items[i], safety == WV_SAVING_SAFE);
        count += !is_as_before(&changes[count]);
    }
    const wv_asm_line *line = self->from->source.slots.items[made->slot].line;
    *ADD(self->pool, self->savings) = (wv_saving){
        .safety = safety,
        .kind = made->kind->name,
        .summary = own_text(self, made->summary),
        .reason = own_text(self, made->reason),
        .file = line->file - self->first_file,
        .line = line->line,
        .cycles = (double)made->cycles / (double)self->from->frames,
        .bytes = made->bytes,
        .changes = changes,
        .change_count = count,
    };
}

static int leader_of(int *leaders, int member) {
    while (leaders[member] != member) {
        member = leaders[member] = leaders[leaders[member]];
    }
    return member;
}

static void absorb(wv_pool *pool, edit *whole, int64_t *largest, const edit *part) {
    if (whole->kind == NULL || part->cycles > *largest) {
        *largest = part->cycles;
        whole->kind = part->kind;
        whole->slot = part->slot;
    }
    if (whole->summary == NULL) {
        whole->summary = part->summary;
    } else if (strstr(whole->summary, part->summary) == NULL) {
        whole->summary = wv_pool_print(pool, "%s; %s", whole->summary, part->summary);
    }
    whole->cycles += part->cycles;
    whole->bytes += part->bytes;
}

// Edits of the same lines are one saving, from the original text to the last.
static void add_applied(reporter *self) {
    const adviser *from = self->from;
    wv_pool *pool = &self->from->round;
    int count = (int)from->source.slots.count;
    int *leaders = NEW(pool, int, count);
    for (int i = 0; i < count; i++) {
        leaders[i] = i;
    }
    for (size_t i = 0; i < from->edits.count; i++) {
        const edit *each = &from->edits.items[i];
        for (size_t k = 0; k < each->changes.count; k++) {
            leaders[leader_of(leaders, each->changes.items[k].slot)] =
                leader_of(leaders, each->slot);
        }
    }
    edit *wholes = NEW(pool, edit, count);
    int64_t *largest = NEW(pool, int64_t, count);
    for (size_t i = 0; i < from->edits.count; i++) {
        int leader = leader_of(leaders, from->edits.items[i].slot);
        absorb(pool, &wholes[leader], &largest[leader], &from->edits.items[i]);
    }
    for (int i = 0; i < count; i++) {
        const slot *each = &from->source.slots.items[i];
        if (each->now != &each->original) {
            edit *whole = &wholes[leader_of(leaders, i)];
            *ADD(pool, whole->changes) = (change){i, each->count, each->now};
        }
    }
    for (int i = 0; i < count; i++) {
        if (wholes[i].kind != NULL) {
            add_saving(self, &wholes[i], WV_SAVING_SAFE);
        }
    }
}

static int by_place(const void *a, const void *b) {
    const wv_saving *first = a, *second = b;
    if (first->safety != second->safety) {
        return first->safety < second->safety ? -1 : 1;
    }
    if (first->file != second->file || first->line != second->line) {
        bool is_first =
            first->file != second->file ? first->file < second->file : first->line < second->line;
        return is_first ? -1 : 1;
    }
    return strcmp(first->summary, second->summary);
}

static int by_rank(const void *a, const void *b) {
    const wv_saving *first = a, *second = b;
    if (first->safety == second->safety && first->cycles != second->cycles) {
        return first->cycles > second->cycles ? -1 : 1;
    }
    return by_place(a, b);
}

// A line of a macro has a saving for each use, and they add up.
static void join_repeats(reporter *self) {
    wv_saving *items = self->savings.items;
    size_t kept = 0;
    qsort(items, self->savings.count, sizeof *items, by_place);
    for (size_t i = 0; i < self->savings.count; i++) {
        if (kept > 0 && by_place(&items[kept - 1], &items[i]) == 0) {
            items[kept - 1].cycles += items[i].cycles;
            items[kept - 1].bytes += items[i].bytes;
        } else {
            items[kept++] = items[i];
        }
    }
    self->savings.count = kept;
}

static const wv_advised_source *copy_sources(const reporter *self) {
    const source *from = &self->from->source;
    wv_advised_source *sources = NEW(self->pool, wv_advised_source, from->file_count);
    for (size_t i = 0; i < from->file_count - self->first_file; i++) {
        const source_file *file = &from->files[self->first_file + i];
        bool is_changed = file->edited.size > 0;
        size_t size = is_changed ? file->edited.size : file->size;
        sources[i] = (wv_advised_source){
            own_text(self, file->path),
            wv_pool_copy(self->pool, is_changed ? file->edited.data : file->text, size), size,
            is_changed, file->is_built_in};
    }
    return sources;
}

void wv_write_advice(adviser *self, wv_advice *advice) {
    reporter out = {self, &self->results, self->source.linked.program != NULL, {0}};
    *advice = (wv_advice){.sources = copy_sources(&out),
                          .source_count = self->source.file_count - out.first_file,
                          .frames = self->frames,
                          .is_compared = self->is_compared,
                          .changes_pace = self->changes_pace,
                          .was_held_in_step = self->was_held_in_step,
                          .old_busy = self->old_busy,
                          .new_busy = self->new_busy};
    for (size_t i = 0; i < self->regions.count; i++) {
        advice->bytes += self->regions.items[i].room;
    }
    for (size_t i = 0; i < self->source.slots.count; i++) {
        advice->bytes -= self->source.slots.items[i].padding;
    }
    edit_list unsafe = {0}, hints = {0};
    wv_collect_rest(self, &unsafe, &hints);
    add_applied(&out);
    for (size_t i = 0; i < unsafe.count; i++) {
        add_saving(&out, &unsafe.items[i], WV_SAVING_UNSAFE);
    }
    for (size_t i = 0; i < hints.count; i++) {
        add_saving(&out, &hints.items[i], WV_SAVING_HINT);
    }
    if (out.savings.count > 0) {
        join_repeats(&out);
        qsort(out.savings.items, out.savings.count, sizeof(wv_saving), by_rank);
    }
    advice->savings = out.savings.items;
    advice->saving_count = out.savings.count;
}
