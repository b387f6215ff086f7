// Choosing rewrites, making them, and building the result.
#include "optimise/advice/adviser.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROUNDS = 40,
    MOST_FAILED_BUILDS = 12,
    PADDING_TRIES = 4,
    NEARBY_SLOTS = 128, // no short branch reaches over more
};

static const char *const no_room = "the code would be longer than it was";

void wv_analyse(code *program) {
    wv_code_link(program);
    wv_code_find_entries(program);
    wv_code_follow_stack(program);
    wv_code_find_live(program);
    wv_code_find_values(program);
    wv_code_find_timing(program);
}

static void replay(adviser *self, size_t count) {
    slot *slots = self->source.slots.items;
    for (size_t i = 0; i < self->source.slots.count; i++) {
        slots[i].now = &slots[i].original;
        slots[i].count = 1;
    }
    for (size_t i = 0; i < self->regions.count; i++) {
        self->regions.items[i].room = 0;
    }
    for (const edit *each = self->edits.items; count > 0; each++, count--) {
        for (size_t i = 0; i < each->changes.count; i++) {
            const change *made = &each->changes.items[i];
            slots[made->slot].now = made->now;
            slots[made->slot].count = made->count;
        }
        self->regions.items[slots[each->slot].region].room += each->bytes;
    }
}

// Returns whether any padding has changed.
static bool pad(adviser *self) {
    bool has_changed = false;
    for (size_t i = 0; i < self->source.slots.count; i++) {
        slot *each = &self->source.slots.items[i];
        int padding = each->is_padded ? self->regions.items[each->region].room : 0;
        has_changed |= padding != each->padding;
        each->padding = padding;
    }
    return has_changed;
}

// The assembler may choose other sizes than were expected. False if a region has grown.
static bool measure_room(adviser *self) {
    const code *program = &self->program;
    region *regions = self->regions.items;
    for (size_t i = 0; i < self->regions.count; i++) {
        regions[i].room = regions[i].size;
    }
    for (const node *here = program->nodes; here < program->nodes + program->count; here++) {
        if (here->is_code && regions != NULL) {
            regions[self->source.slots.items[here->slot].region].room -= (int)here->line->size;
        }
    }
    for (size_t i = 0; i < self->regions.count; i++) {
        if (regions[i].room < 0) {
            return false;
        }
    }
    return true;
}

static bool assemble(adviser *self, wv_dialect dialect) {
    wv_assembly_free(self->trial);
    self->trial = NULL;
    return wv_source_assemble(&self->source, dialect, &self->trial);
}

static bool read_build(adviser *self) {
    wv_pool_empty(&self->round);
    self->program = (code){&self->round,
                           &self->source,
                           self->assembly != NULL ? self->assembly : self->source.original,
                           self->is_address,
                           .returns_results = self->returns_results,
                           .is_position_independent = !self->options.runs_in_place};
    return wv_code_read(&self->program) && measure_room(self);
}

bool wv_rebuild(adviser *self, size_t count) {
    wv_dialect own = self->source.options.dialect;
    replay(self, count);
    pad(self);
    for (int tries = 0; tries == 0 || pad(self); tries++) {
        wv_source_render(&self->source);
        wv_assembly_free(self->assembly);
        self->assembly = NULL;
        if (count > 0) {
            if (tries == PADDING_TRIES || !assemble(self, own)) {
                return false;
            }
            self->assembly = self->trial;
            self->trial = NULL;
        }
        if (!read_build(self)) {
            return false;
        }
    }
    // The author's own tool may choose longer forms, and so put a short branch out of range.
    for (wv_dialect tool = WV_DIALECT_LWASM; count > 0 && tool <= WV_DIALECT_ASM6809; tool++) {
        if (tool != own && self->source.suits[tool] && !assemble(self, tool)) {
            return false;
        }
    }
    return true;
}

void wv_ban(adviser *self, const edit *banned, const char *reason) {
    ban *added = NEW(&self->lasting, ban, 1);
    *added = (ban){banned->origin, reason, self->bans[banned->slot]};
    self->bans[banned->slot] = added;
}

// The first line that a proposal changes.
static int slot_of(const adviser *self, const proposal *offer) {
    const patch *chosen = offer->patches.items;
    for (size_t i = offer->patches.count; i-- > 0;) {
        chosen = offer->patches.items[i].is_kept ? chosen : &offer->patches.items[i];
    }
    return self->program.nodes[chosen->node].slot;
}

static const char *keep_text(adviser *self, const char *text) {
    return text != NULL ? wv_pool_copy(&self->lasting, text, strlen(text)) : NULL;
}

static const patch *patch_at(const proposal *offer, int index) {
    for (size_t i = 0; i < offer->patches.count; i++) {
        if (offer->patches.items[i].node == index && !offer->patches.items[i].is_kept) {
            return &offer->patches.items[i];
        }
    }
    return NULL;
}

static change change_slot(adviser *self, const proposal *offer, const node *patched) {
    const slot *old = &self->source.slots.items[patched->slot];
    LIST(statement) now = {0};
    for (int part = 0; part < old->count; part++) {
        const patch *over =
            patch_at(offer, index_of(&self->program, patched) - patched->part + part);
        for (size_t i = 0; i < (over != NULL ? over->statements.count : 1); i++) {
            const statement *said = over != NULL ? &over->statements.items[i] : &old->now[part];
            *ADD(&self->lasting, now) =
                (statement){keep_text(self, said->mnemonic), keep_text(self, said->operand),
                            said->seen, said->moved_from};
        }
    }
    return (change){patched->slot, (int)now.count, now.items};
}

static edit make_edit(adviser *self, const proposal *offer) {
    edit made = {.kind = offer->kind,
                 .origin = offer->origin,
                 .summary = keep_text(self, offer->summary ? offer->summary : offer->kind->summary),
                 .reason = keep_text(self, offer->reason),
                 .cycles = offer->cycles,
                 .bytes = offer->bytes,
                 .slot = slot_of(self, offer)};
    for (size_t i = 0; i < offer->patches.count; i++) {
        const node *patched = &self->program.nodes[offer->patches.items[i].node];
        bool is_new = !offer->patches.items[i].is_kept;
        for (size_t k = 0; is_new && k < made.changes.count; k++) {
            is_new = made.changes.items[k].slot != patched->slot;
        }
        if (is_new) {
            *ADD(&self->lasting, made.changes) = change_slot(self, offer, patched);
        }
    }
    return made;
}

static int by_saving(const void *a, const void *b) {
    const proposal *first = *(const proposal *const *)a, *second = *(const proposal *const *)b;
    if (first->cycles != second->cycles) {
        return first->cycles > second->cycles ? -1 : 1;
    }
    return first->bytes != second->bytes ? second->bytes - first->bytes : first < second ? -1 : 1;
}

typedef LIST(proposal *) ranking;

static ranking rank_proposals(adviser *self) {
    proposals found = {0};
    wv_propose_saves(&self->program, &found);
    wv_propose_loops(&self->program, self->book, &found);
    wv_propose_widening(&self->program, &found);
    wv_propose_rules(&self->program, self->book, &found);
    ranking ranked = {NEW(&self->round, proposal *, found.count), found.count};
    for (size_t i = 0; i < found.count; i++) {
        proposal *each = ranked.items[i] = &found.items[i];
        const char *obstacle = wv_find_obstacle(&self->program, each);
        each->reason = obstacle != NULL ? obstacle : each->reason;
        for (const ban *on = self->bans[slot_of(self, each)]; on != NULL; on = on->next) {
            each->reason = on->origin == each->origin ? on->reason : each->reason;
        }
        each->reason = each->reason != NULL ? each->reason : self->embargo;
    }
    qsort(ranked.items, ranked.count, sizeof(proposal *), by_saving);
    return ranked;
}

static bool claim(const adviser *self, const proposal *offer, bool *is_claimed) {
    for (size_t i = 0; i < offer->patches.count; i++) {
        if (is_claimed[self->program.nodes[offer->patches.items[i].node].slot]) {
            return false;
        }
    }
    for (size_t i = 0; i < offer->patches.count; i++) {
        is_claimed[self->program.nodes[offer->patches.items[i].node].slot] = true;
    }
    return true;
}

static int *room_for(const adviser *self, const proposal *offer) {
    return &self->regions.items[self->source.slots.items[slot_of(self, offer)].region].room;
}

// A rewrite that has to wait for room keeps lesser ones off its lines, unless `settles`.
static bool choose(adviser *self, ranking ranked, stage wanted, bool settles) {
    bool *is_claimed = NEW(&self->round, bool, self->source.slots.count);
    ranking growing = {0};
    size_t before = self->edits.count;
    for (size_t i = 0; i < ranked.count; i++) {
        proposal *each = ranked.items[i];
        if (each->reason != NULL || each->kind->stage != wanted ||
            (settles && *room_for(self, each) + each->bytes < 0) ||
            !claim(self, each, is_claimed)) {
            continue;
        }
        if (each->bytes < 0) {
            *ADD(&self->round, growing) = each;
        } else {
            *room_for(self, each) += each->bytes;
            *ADD(&self->lasting, self->edits) = make_edit(self, each);
        }
    }
    for (size_t i = 0; i < growing.count; i++) {
        if (*room_for(self, growing.items[i]) + growing.items[i]->bytes >= 0) {
            *room_for(self, growing.items[i]) += growing.items[i]->bytes;
            *ADD(&self->lasting, self->edits) = make_edit(self, growing.items[i]);
        }
    }
    return self->edits.count > before;
}

static bool choose_any(adviser *self) {
    ranking ranked = rank_proposals(self);
    for (int settles = 0; settles < 2; settles++) {
        for (stage each = STAGE_SPEND; each <= STAGE_FINISH; each++) {
            if (choose(self, ranked, each, settles)) {
                return true;
            }
        }
    }
    return false;
}

// Bans the edits from `first` on that are likeliest to have broken the build: those on a line with
// an error, or else those that grow near one, or else all that grow, or else all.
static void blame(adviser *self, size_t first) {
    enum { ON_ERROR, NEAR_ERROR, GROWING, ANY };
    int slots = (int)self->source.slots.count;
    bool *is_faulty = NEW(&self->round, bool, slots), *is_near = NEW(&self->round, bool, slots);
    for (size_t i = 0; self->trial != NULL && i < self->trial->diagnostic_count; i++) {
        const wv_asm_diagnostic *said = &self->trial->diagnostics[i];
        int at = said->is_error ? wv_source_slot_at(&self->source, said->file, said->line) : NONE;
        for (int k = at - NEARBY_SLOTS; at != NONE && k <= at + NEARBY_SLOTS; k++) {
            if (k >= 0 && k < slots) {
                is_near[k] = true;
                is_faulty[k] |= k == at;
            }
        }
    }
    bool has_banned = false;
    for (int level = ON_ERROR; level <= ANY && !has_banned; level++) {
        for (size_t i = first; i < self->edits.count; i++) {
            const edit *each = &self->edits.items[i];
            bool is_suspect = level == ANY || (level == GROWING && each->bytes < 0) ||
                              (level == NEAR_ERROR && each->bytes < 0 && is_near[each->slot]);
            for (size_t k = 0; level == ON_ERROR && k < each->changes.count; k++) {
                is_suspect |= is_faulty[each->changes.items[k].slot];
            }
            if (is_suspect) {
                wv_ban(self, each, "the source would no longer assemble");
                has_banned = true;
            }
        }
    }
}

void wv_run_rounds(adviser *self) {
    int failures = 0;
    for (int round = 0;; round++) {
        wv_analyse(&self->program);
        size_t first = self->edits.count;
        if (round == MOST_ROUNDS || failures == MOST_FAILED_BUILDS || !choose_any(self)) {
            return;
        }
        if (!wv_rebuild(self, self->edits.count)) {
            blame(self, first);
            failures++;
            self->edits.count = first;
            wv_rebuild(self, first);
        }
    }
}

void wv_collect_rest(adviser *self, edit_list *unsafe, edit_list *hints) {
    bool *is_claimed = NEW(&self->round, bool, self->source.slots.count);
    ranking ranked = rank_proposals(self);
    for (size_t i = 0; i < ranked.count; i++) {
        proposal *each = ranked.items[i];
        if (each->reason == NULL) {
            each->reason = *room_for(self, each) + each->bytes < 0
                               ? no_room
                               : "the search ended first; run advise again on the result";
        }
        if (claim(self, each, is_claimed)) {
            *ADD(&self->lasting, *unsafe) = make_edit(self, each);
        }
    }
    proposals found = {0};
    wv_propose_hints(&self->program, &found);
    for (size_t i = 0; i < found.count; i++) {
        *ADD(&self->lasting, *hints) = make_edit(self, &found.items[i]);
    }
}
