// One build of the program as a graph of its lines, with all that is known at each.
//
// The passes run in the order of their declarations. Each errs towards "in use" and "unknown".
#ifndef WV_OPTIMISE_ADVICE_ANALYSIS_CODE_H
#define WV_OPTIMISE_ADVICE_ANALYSIS_CODE_H

#include "cpu/decode.h"
#include "optimise/advice/source.h"

#include <wyvern/input.h>

enum {
    IO_START = 0xFF00,
    UNKNOWN_DEPTH = INT16_MAX,
    WHOLE_STACK = 256, // as a reach
    FLAGS_NZVC = WV_FLAG_N | WV_FLAG_Z | WV_FLAG_V | WV_FLAG_C,
    WORK_REGISTERS = WV_REGISTER_D | WV_REGISTER_X | WV_REGISTER_Y | WV_REGISTER_U,

    // DP, S and the interrupt masks matter everywhere.
    ALWAYS_LIVE = WV_EVERY_REGISTER & ~(WORK_REGISTERS | FLAGS_NZVC | WV_FLAG_H),
};

// How a routine may end.
enum {
    USES_RETURN = 1,       // its return address is read, changed or dropped
    RETURNS_ELSEWHERE = 2, // and it may then go on near that address
    RETURNS_FOR_CALLER = 4,
};

// The registers that can hold a fact, in the order of node.values.
enum { VALUE_A, VALUE_B, VALUE_X, VALUE_Y, VALUE_U, VALUE_COUNT };

typedef struct value {
    uint16_t most; // it is no larger, unsigned
    bool is_exact; // it is `most`, whatever the source's constants are
} value;

typedef struct link {
    int node;
    const struct link *next;
} link;

// An instruction between a push and its pulls.
typedef struct held_at {
    int node;
    int top;                // where the push's top byte is before it, as an offset from S
    wv_register_set pulled; // of the push's registers, those that it brings back
} held_at;

// A push whose bytes do nothing but come back into the same registers.
typedef struct save {
    wv_register_set registers; // for which that holds
    LIST(held_at) body;        // every instruction after the push, up to its pulls
} save;

typedef struct node {
    const wv_asm_line *line; // NULL for the stand-ins after the last line
    bool is_code;
    int slot, part; // of an instruction: its statement
    const statement *said;
    unsigned marks;    // of its sighting, and of its place
    bool starts_block; // as in its slot
    wv_decoded op;
    const wv_opcode *opcode; // NULL if the line is no single documented instruction
    const wv_asm_reference *references;
    int reference_count;
    bool is_relocatable; // its operand depends on where something lies

    // Control flow. A call's `next` is where it returns to.
    int next, target;
    const link *dependents; // the nodes whose facts follow from this one's
    int ways_in;            // from other instructions, calls aside
    bool is_called;
    bool is_taken; // its address is in a register or a table, so a computed jump may come here
    bool is_open;  // control may come from somewhere unknown

    // What must be left alone, as a reason; NULL if nothing
    const char *pinned;     // any change
    const char *size_fixed; // a change of size

    // The stack
    int depth;             // of bytes on top of the return address
    bool may_have_dropped; // the depth is 0, or else -2, on the way to an RTS
    int reach;      // how many bytes it may look at, from the return address up, before returning
    unsigned exits; // what may happen from here on
    save saves;

    // From here to the return: what is read first, what may get through, and what may be changed.
    wv_register_set needs, passes, changes;
    wv_register_set wanted;            // by whatever this returns to
    wv_register_set live_in, live_out; // after a call, `live_out` is what is live in the callee

    bool is_polling; // its loop only waits for something to change
    bool works;      // from here to the return, something is done besides passing time

    bool has_values;
    value values[VALUE_COUNT]; // before it runs
} node;

typedef struct code {
    wv_pool *pool;
    const source *source;
    const wv_assembly *assembly;
    const bool *is_address; // by symbol: a label, or a constant that is made from one
    node *nodes;
    int count; // of lines; the stand-ins follow
    int *at;   // by address: the node that covers it, or NONE
    int entry;
    const link *taken;            // every node that `is_taken`
    bool returns_results;         // it is a routine, and no game that ends by returning to BASIC
    bool is_position_independent; // until wv_code_link finds otherwise
    bool has_handlers;
    wv_register_set reserved; // for interrupt handlers
} code;

// Stand-ins for where control goes when that is no line, as offsets from code.count.
enum {
    ANY_TAKEN,  // a computed jump or call, to some line that `is_taken`
    ANYWHERE,   // code that may use every register and all of the stack
    ROM_INPUT,  // a system call with no argument
    ROM_OUTPUT, // one that takes A
    STAND_INS,
};

// Which symbols are addresses. That is the same in every build.
const bool *wv_find_address_symbols(const source *from);

// Needs the members up to `is_address`, and `returns_results`. False if the assembly does not have
// the instructions of the source's slots.
bool wv_code_read(code *self);

// Runs the original build, which `self` has read, and notes in its slots what was seen. Returns the
// stop that ended the run.
wv_stop wv_code_watch(const code *self, source *original, wv_machine *machine,
                      const wv_input *input, uint64_t fields);

// After that: other modules may call what this one exports.
void wv_mark_exports(const code *self, source *original);

void wv_code_link(code *self);
void wv_code_find_entries(code *self);
void wv_code_follow_stack(code *self);
void wv_code_find_live(code *self);
void wv_code_find_values(code *self);
void wv_code_find_timing(code *self);

// Calls `update` on each node, and again on the dependents of any for which it returns true.
void wv_solve_backward(code *self, bool (*update)(code *self, node *here));

// Calls `spread` on each node, and again on any that it passes to wv_revisit.
typedef struct worklist worklist;
void wv_solve_forward(code *self, void (*spread)(code *self, node *here, worklist *work));
void wv_revisit(worklist *work, int index);

void wv_add_link(code *self, const link **list, int index);

// Pins every instruction that can run from `start` until it returns.
void wv_pin_routine(code *self, int start, const char *reason, bool with_callees);

// The address that an instruction's operand names, or NONE if it is computed.
int32_t wv_operand_address(const node *here);

// The bytes that an instruction puts on S, or UNKNOWN_DEPTH. A return address does not count.
int wv_stack_growth(const node *here);

// Whether it returns or jumps away with S where no caller's return address is known to be.
bool wv_leaves_wildly(const code *self, const node *here);

// Whether a call may come back to somewhere that is not known.
bool wv_may_come_back_anywhere(const code *self, const node *call);

// How far up S a register is, in the bytes of a push or a pull; for 0, how many bytes they are.
int wv_stack_position(wv_register_set list, wv_register_set one);

// A loop: the lines from `first` to the branch back at `last`.
static inline bool closes_loop(const code *self, int last) {
    const node *here = &self->nodes[last];
    return here->is_code && here->op.flow != WV_FLOW_CALL && here->target != NONE &&
           here->target <= last;
}

static inline int wv_value_index(wv_register_set holder) {
    int index = 0;
    for (holder = holder > WV_REGISTER_B ? holder >> 1 : holder; holder > 1; holder >>= 1) {
        index++;
    }
    return index;
}

static inline int index_of(const code *self, const node *here) {
    return (int)(here - self->nodes);
}

static inline bool is_line(const code *self, int index) {
    return index != NONE && index < self->count;
}

static inline bool falls_through(const wv_decoded *op) {
    return op->flow != WV_FLOW_JUMP && op->flow != WV_FLOW_RETURN;
}

static inline bool is_entry(const node *here) {
    return here->is_called || here->is_taken || here->is_open;
}

static inline bool touches_io(const node *here) {
    return (here->op.reads_memory || here->op.writes_memory) &&
           ((here->marks & SEEN_IO) != 0 || wv_operand_address(here) >= IO_START);
}

#endif
