// Code whose speed is its purpose: delays, polling, sound, and whatever follows the beam.
#include "optimise/advice/analysis/code.h"

enum { LONGEST_LOOP = 64, DAC = 0xFF20, VIDEO_AND_SOUND = 0xFF22 };

static const char *const sounding = "it times a sound, or follows the beam";
static const char *const waiting = "it is in a delay";
static const char *const polling = "it is in a loop that only waits";

// An operand that the run never saw move is a variable, as a C function's are.
static bool uses_pointer(const node *here) {
    const wv_decoded *op = &here->op;
    const sighting *seen = &here->said->seen;
    bool stays = seen->has_range && seen->highest - seen->lowest < op->width;
    return op->mode == WV_MODE_STACK_U ||
           ((op->reads_memory || op->writes_memory) && op->base != WV_REGISTER_S &&
            (op->base != 0 || op->is_indirect) && !stays);
}

// Whether it makes a result that is used, by other means than counting.
static bool computes(const node *here) {
    switch (here->op.operation) {
    case WV_OP_add8:
    case WV_OP_add16:
    case WV_OP_sub8:
    case WV_OP_sub16:
        if (!here->op.reads_memory) {
            return false;
        }
        break;
    case WV_OP_adc8:
    case WV_OP_asl:
    case WV_OP_asr:
    case WV_OP_eor8:
    case WV_OP_lsr:
    case WV_OP_rol:
    case WV_OP_ror:
        break;
    default:
        return false;
    }
    return here->op.writes_memory || (here->op.subject & here->live_out) != 0;
}

static bool update_work(code *self, node *here) {
    const wv_decoded *op = &here->op;
    bool stores = op->writes_memory && op->operation != WV_OP_dec && op->base != WV_REGISTER_S;
    bool works = !here->is_code || stores || uses_pointer(here) || computes(here) ||
                 (here->next != NONE && self->nodes[here->next].works) ||
                 (here->target != NONE && self->nodes[here->target].works);
    bool has_changed = works && !here->works;
    here->works |= works;
    return has_changed;
}

// A branch back to a shared exit is no loop.
static bool comes_round(const code *self, int first, int last) {
    bool is_reached[LONGEST_LOOP] = {true};
    for (int i = first; i < last; i++) {
        const node *here = &self->nodes[i];
        const int ways[] = {here->next, here->op.flow != WV_FLOW_CALL ? here->target : NONE};
        for (size_t k = 0; k < WV_COUNT_OF(ways); k++) {
            if (is_reached[i - first] && ways[k] > i && ways[k] <= last) {
                is_reached[ways[k] - first] = true;
            }
        }
    }
    return is_reached[last - first];
}

static const char *judge_loop(const code *self, const node *first, const node *last) {
    bool works = false, makes_sound = false, polls = false, makes_result = false, counts = false;
    int stores = 0, pushed = 0;
    for (const node *here = first; here <= last; here++) {
        if (here->is_code) {
            int32_t address = here->op.writes_memory ? wv_operand_address(here) : NONE;
            makes_sound |= address == DAC || address == VIDEO_AND_SOUND;
            counts |= here->op.flow == WV_FLOW_CALL ||
                      (here->op.writes & here->op.reads & WORK_REGISTERS) != 0 ||
                      here->op.writes_memory;
            polls |= touches_io(here);
            makes_result |= computes(here);
            works |= uses_pointer(here) ||
                     (here->op.flow == WV_FLOW_CALL && self->nodes[here->target].works);
            stores += here->op.writes_memory;
            pushed += wv_stack_growth(here);
        }
    }
    // A loop that has run is judged by the run, since a game's main loop may well make a click.
    if (makes_sound && last->said->seen.runs == 0) {
        return sounding;
    }
    // A delay may keep its count in memory, but in no more than two places.
    if (works || (makes_result && !polls) || stores > 2 || pushed != 0) {
        return NULL;
    }
    return counts && !polls ? waiting : polling;
}

void wv_code_find_timing(code *self) {
    wv_solve_backward(self, update_work);
    for (int i = 0; i < self->count; i++) {
        node *last = &self->nodes[i];
        if (!closes_loop(self, i) || i - last->target >= LONGEST_LOOP ||
            !comes_round(self, last->target, i)) {
            continue;
        }
        const char *reason = judge_loop(self, &self->nodes[last->target], last);
        for (node *here = &self->nodes[last->target]; reason != NULL && here <= last; here++) {
            if (here->is_code && here->op.flow == WV_FLOW_CALL) {
                wv_pin_routine(self, here->target, reason, true);
            }
            here->pinned = reason;
            here->is_polling |= reason == polling;
        }
    }
    for (int i = 0; i < self->count; i++) {
        if ((self->nodes[i].marks & SEEN_TIMED) != 0) {
            self->nodes[i].pinned = sounding;
        }
    }
}
