// A rewrite that might be made, and the passes that find them.
#ifndef WV_OPTIMISE_ADVICE_REWRITES_PROPOSAL_H
#define WV_OPTIMISE_ADVICE_REWRITES_PROPOSAL_H

#include "optimise/advice/analysis/code.h"

// The rewrites of one round are all judged on the same analysis, so none may undo what another
// relies on. Each round therefore has rewrites of one stage.
typedef enum stage {
    STAGE_SPEND,  // may spoil registers that are not in use, but brings none into use
    STAGE_BORROW, // may use a value that was left in a register, but changes no register
    STAGE_FINISH, // as the first, but would hide other savings if it came earlier
} stage;

typedef struct kind {
    const char *name, *summary;
    stage stage;
    bool is_explained; // it is worth telling the user where a live register rules it out
} kind;

// What to put in the place of one instruction.
typedef struct patch {
    int node;
    bool is_kept; // nothing: it only must not change in the same round
    LIST(statement) statements;
} patch;

typedef struct proposal {
    const kind *kind;
    const void *origin;  // the rule or pass that made it
    const char *summary; // NULL for the kind's
    const char *reason;  // why it is unsafe, or NULL
    int64_t cycles;      // saved in the whole run
    int bytes;           // saved
    wv_register_set spoils;
    LIST(patch) patches;
} proposal;

typedef LIST(proposal) proposals;

// Each adds a patch, which starts empty or, with wv_patch_keep, as the instruction is. A patch
// lasts until the next is added.
patch *wv_patch_replace(const code *program, proposal *self, int index);
patch *wv_patch_keep(const code *program, proposal *self, int index);

// Adds a statement that runs as often as `like`. The mnemonic takes the case of the patch's line.
void wv_patch_add(const code *program, patch *self, const node *like, const char *mnemonic,
                  const char *operand);

// Adds the instruction as it is written, so that others can go before or after it.
void wv_patch_add_same(const code *program, patch *self);

// Text of the rules, which is in lower case, in the case of an instruction's line.
const char *wv_in_case(const code *program, const node *like, const char *text);

// "a,b,x", for PSHS and PULS; and "A and X", for a sentence.
const char *wv_list_text(const code *program, wv_register_set registers, bool with_pc);
const char *wv_names_text(const code *program, wv_register_set registers);

// Why a proposal may not be made, from what its lines are; NULL if it may.
const char *wv_find_obstacle(const code *program, const proposal *self);

// What an instruction took, in the whole run.
int64_t wv_cycles_spent(const node *here);
int wv_cycles_once(const node *here);

// The cycles and bytes that an indexed operand adds for a constant offset.
int wv_offset_cycles(int32_t offset);
int wv_offset_size(int32_t offset);

struct rule_book;
void wv_propose_rules(const code *program, const struct rule_book *book, proposals *found);
void wv_propose_saves(const code *program, proposals *found);
void wv_propose_widening(const code *program, proposals *found);
void wv_propose_loops(const code *program, const struct rule_book *book, proposals *found);

// Changes that are too large to make unasked. Each has one kept patch, which says where.
void wv_propose_hints(const code *program, proposals *found);

#endif
