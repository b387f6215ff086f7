// The assembler's state, and what its files offer each other.
//
// It reads the source again and again until no symbol that was used before its definition has
// changed; the last pass's bytes and diagnostics are the result. Both tools' syntax is always
// accepted. Where they give the same text different meanings, the `reading` decides, and
// readings.c chooses it by which tool would take the source.
//
// A bad statement, a limit and a failed allocation all leave by longjmp. That loses nothing,
// because all memory belongs to the assembler.
#ifndef WV_ASM_ASSEMBLER_H
#define WV_ASM_ASSEMBLER_H

#include "asm/names.h"
#include "asm/text.h"
#include "cpu/opcodes.h"
#include "support/buffer.h"

#include <setjmp.h>
#include <wyvern/assemble.h>

// The fuzzer sets this, or it would spend its time on sources that run up to the limits.
#ifndef LIMIT_DIVISOR
#define LIMIT_DIVISOR 1
#endif

// docs/assembler.md states these.
enum {
    MAX_NESTING = 1000, // includes, macros and `rept`, together
    MAX_EXPRESSION_DEPTH = 200,
    MAX_LINES = 2000000 / LIMIT_DIVISOR,   // in one pass, with macros expanded
    MAX_TEXT = (64 << 20) / LIMIT_DIVISOR, // likewise, in bytes; also the total size of the files
    MAX_OUTPUT = 16 << 20,
    MAX_PASSES = 100,
    MAX_LINES_IN_ALL_PASSES = 10 * MAX_LINES,
    MAX_DIAGNOSTICS = 10000,
    ADDRESS_SPACE = 0x10000,
    BANK_ADDRESS = 0xC000,
};

// Whose construct something is.
typedef enum tool {
    EITHER = WV_DIALECT_AUTO,
    LWASM = WV_DIALECT_LWASM,
    ASM6809 = WV_DIALECT_ASM6809,
    NEITHER,
} tool;

typedef enum pragma {
    PRAGMA_AUTO_BRANCH_LENGTH = 1 << 0,
    PRAGMA_C_ESCAPES = 1 << 1,
    PRAGMA_UNDEFINED_IS_ZERO = 1 << 2,
    PRAGMA_DOLLAR_NOT_LOCAL = 1 << 3,
    PRAGMA_FORWARD_IS_LONG = 1 << 4,
    PRAGMA_KEEP_ZERO_OFFSET = 1 << 5,
    PRAGMA_MACRO_80C = 1 << 6,
    PRAGMA_NEW_SOURCE = 1 << 7,
    PRAGMA_NO_OUTPUT = 1 << 8,
    PRAGMA_PC_AS_PCR = 1 << 9,
    PRAGMA_SHADOW = 1 << 10,
    PRAGMA_ANY_CASE = 1 << 11,
    PRAGMA_6309 = 1 << 12,
    PRAGMA_CONVENIENCE = 1 << 13,
    PRAGMA_QUICK_RETURN = 1 << 14,
    PRAGMA_SHORTEST = 1 << 15,   // lwasm's default of forwardrefmax is set, but not followed
    FIRST_IDLE_PRAGMA = 1 << 16, // from here on, only `ifpragma` sees them
    PRAGMA_COUNT = 30,
} pragma;

typedef enum value_type {
    VALUE_UNKNOWN, // it needs a symbol that has no value yet
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_STRING,
} value_type;

typedef struct value {
    int64_t number; // of any type: a real's whole part, or a string's last four characters
    union {
        double real;
        const wv_span *string; // a NUL follows it; it lasts for the pass, or as long as its symbol
    };
    uint32_t ready;    // the statement from which a one-pass assembler would know it
    uint8_t type;      // a value_type
    bool complemented; // so the ones above its low byte mean nothing
} value;

typedef struct conditional_id {
    uint32_t depth, statement;
} conditional_id;

typedef struct symbol {
    wv_name name;
    value value;
    uint32_t pass;       // in which it was last defined
    uint32_t early_pass; // in which it was last used before its definition
    uint32_t file, line;
    uint32_t next_line;
    uint32_t index; // in the result's symbols, plus 1; or 0
    uint32_t late;  // in `deferred`, plus 1, if its `equ` came before a `set` that it needs
    uint8_t kind;   // a wv_asm_symbol_kind
    bool is_variable;
    bool is_guard; // as in `if !X`, `X equ 1`: a condition must not see it from the last pass
    conditional_id tested_by; // the last conditional to use it early
} symbol;

typedef struct source_file {
    wv_name path;
    void *bytes;
    size_t size;
    const char *failure; // why it could not be read, or NULL
    const char **lines;  // NULL until it is needed as source
    uint32_t line_count;
    uint32_t index;
    uint32_t only_line; // of the `includestr` that made it, or 0
    bool is_built_in;
} source_file;

typedef struct macro_argument {
    wv_span text;
    value value;
    bool by_value;
} macro_argument;

typedef struct macro_call {
    wv_span name;
    const macro_argument *arguments;
    size_t count;
} macro_call;

typedef struct section section;
typedef struct structure structure;

// Lines of a file that are being read: all of them, a macro's body or a repeated block.
typedef struct frame {
    const source_file *file;
    uint32_t first, next, end;
    uint32_t repeats;              // still to come
    uint32_t outer_scope;          // to go back to, unless it is 0
    const macro_call *call;        // whose arguments to fill in
    section *outer_section;        // to go back to, if any
    uint32_t call_file, call_line; // as in a statement
    bool is_repeat;                // or is inside one
    bool is_closing;               // the next line ends a block whose body has been taken
} frame;

// Where the next byte goes.
typedef struct location {
    int64_t pc;
    int64_t load_offset; // from pc to the address that the byte loads at
    int64_t drift;       // how far the last label has moved since the pass before
    uint32_t ready;      // as in a value
    int direct_page;     // negative if none is assumed
    bool has_overflowed; // and that has been reported
} location;

typedef struct assembler assembler;

typedef enum directive_flag {
    OWNS_LABEL = 1 << 0,  // it, not the address, gives the label its meaning
    CONDITIONAL = 1 << 1, // it runs in skipped text too
    IN_STRUCT = 1 << 2,
    YIELDS = 1 << 3, // to a macro of its name, since its tool has it only with an option
} directive_flag;

// A table of these ends with {0}.
typedef struct directive {
    const char *names; // with spaces between
    void (*run)(assembler *as, int variant);
    int variant;
    tool owner;
    unsigned flags;
} directive;

// What may stand in the operation field. An instruction has no `directive`.
typedef struct operation {
    wv_name name;
    const directive *directive;
    const wv_opcode **opcodes; // by mode, for an instruction
    const wv_opcode *any_opcode;
} operation;

// The line being assembled.
typedef struct statement {
    const char *text;
    uint32_t file, line;
    int64_t pc;          // at its start
    wv_span label, name; // either may be empty
    bool label_pending;  // it has a label that is not yet defined
    bool allows_spaces;  // within its operand
    bool is_built_in;    // so it says nothing of whose source this is
    bool is_instruction;
    bool has_error;
    bool may_be_undefined; // for now: it is an `equ` that perhaps nothing uses
    bool depends_on_place; // its expression could mean something else further on
    bool has_set_variable, has_unset_variable;
    bool is_repeated; // by `rept`
    bool has_operator;
    bool has_byte_complement;
    bool has_remark; // after its operand, where asm6809 allows none
    uint8_t cycles, extra_cycles;
    const char *doubt; // why asm6809 might give it another meaning than lwasm, or NULL
    uint32_t digest;   // of its expressions' values
    uint32_t first_reference;
    uint32_t call_file, call_line; // the use of the outermost macro that it is in; or line 0
    int32_t shown;                 // the listing's address column, or -1
    size_t first_byte;             // in `bytes`
    uint32_t byte_count;
    const char *const *body; // of the macro that it defines
    uint32_t body_lines;
} statement;

typedef struct arena {
    struct arena_block *blocks;
    char *free;
    size_t room;
} arena;

// What starts afresh in each pass.
typedef struct pass_state {
    location here;
    int64_t before_org;
    section *section;
    structure *open_struct;
    statement struct_start;
    uint32_t statements;
    uint32_t lines_run;
    uint64_t placement_digest; // of where the runs of bytes start
    size_t sources_opened;
    size_t text_size, output_size;
    uint32_t scope; // of local labels
    uint32_t pragmas;
    uint64_t pragma_stacks[PRAGMA_COUNT];
    struct {
        const section *section; // NULL if there has been none
        int64_t line_pc, pc;
    } last_return; // for ?RTS
    bool has_set_direct_page;
    bool has_doubt;
    bool rules_out_asm6809;  // by something of lwasm's alone, before any doubt
    bool is_refused;         // the reading's tool would stop at a detail, such as a comment's form
    bool has_faulty_operand; // which lwasm refuses, and asm6809 makes the best of
    size_t depth;            // of `frames`
    size_t skipped;          // how many of the innermost conditionals are skipping
    size_t labelled;         // how many of `defined` have been given their final kind
    size_t errors;
    bool unsettled;
    const symbol *unsettled_symbol;
    const symbol *valueless; // the first that was needed, and defined, but had no value
    statement valueless_use;
    bool has_ended; // by `end`, which may leave conditionals open
    bool has_entry;
    uint16_t entry;
} pass_state;

// Why control came back to `escape`.
typedef enum escape {
    FINISHED, // it did not
    ESCAPE_STATEMENT,
    ESCAPE_READING, // the source is not the chosen tool's
    ESCAPE_FATAL,
    ESCAPE_MEMORY,
} escape;

// What is known of the whole assembly. When there are two readings to compare, one of them owns it.
typedef struct common_state {
    arena lasting;
    wv_names operations, paths;
    wv_buffer files, file_names; // source_file *, const char *
    size_t file_bytes;
    tool named_tool;     // by `opt lwasm` or `opt asm6809`
    bool has_own_syntax; // which neither tool has
    bool has_hint;       // of asm6809: text that lwasm accepts, but was hardly meant for it
} common_state;

// What the program does to DP, as far as its text tells.
typedef struct direct_page_use {
    bool is_written;
    bool is_changed;              // written, and not just restored or cleared
    bool is_assumed;              // to be 0, for an operand with no `setdp` before it
    uint32_t pushed[2][128 / 32]; // the register lists, for S and for U
} direct_page_use;

struct assembler {
    wv_assembly result; // first, so that the caller's pointer leads back here
    const char *path;
    const wv_asm_options *options;
    jmp_buf escape;

    common_state common;
    bool is_mixed; // the source is neither tool's alone
    bool is_rival; // it is only compared with lwasm's reading, which has assembled

    // For one reading.
    bool on_trial; // the other tool's constructs end it
    direct_page_use dp;
    tool source_reading;
    tool reading; // the same, but always lwasm's within a built-in file
    arena symbol_memory;
    wv_names symbols, section_names;
    uint32_t pass;
    size_t lines_read;
    bool has_syntax_of[NEITHER]; // which tools' own constructs have been seen

    // For one pass.
    pass_state now;
    arena pass_memory;
    wv_names macros, structs, strings;
    wv_buffer defined, early, deferred, scope_parents, conditionals, phases, fields, arguments;
    wv_buffer sections, scratch, listing, public_symbols;
    wv_buffer bytes, runs, lines, rows, diagnostics;
    wv_buffer meanings, references, referents;
    wv_buffer line_starts; // size_t: where each line's bytes are in `bytes`

    // For one statement.
    statement statement;
    const char *at;          // the parser's place
    const char *end_of_name; // of the last symbol in an expression
    unsigned expression_depth, parentheses;
    bool in_condition;
    bool wants_word; // an instruction's operand is 16 bits wide
    bool wants_byte; // or 8, and immediate

    frame frames[MAX_NESTING]; // last, for it is not cleared
};

#define ITEMS(buffer, type)      ((type *)(buffer).data)
#define ITEM_COUNT(buffer, type) ((buffer).size / sizeof(type))
#define LAST_ITEM(buffer, type)  (ITEMS(buffer, type) + ITEM_COUNT(buffer, type) - 1)
#define PUSH(as, buffer, type)   ((type *)wv_asm_extend(as, &(buffer), sizeof(type)))

static inline bool has_pragma(const assembler *as, pragma which) {
    return (as->now.pragmas & which) != 0;
}

// Whether to follow lwasm even where what it does was hardly meant.
static inline bool is_strictly_lwasm(const assembler *as) {
    return as->reading == LWASM && (as->on_trial || as->options->dialect == WV_DIALECT_LWASM);
}

// lwasm lets a slip pass, and the source has shown itself to be lwasm's.
static inline bool is_known_lwasm(const assembler *as) {
    return as->reading == LWASM && !as->is_mixed &&
           (as->has_syntax_of[LWASM] || as->common.named_tool == LWASM);
}

static inline bool accept(assembler *as, char c) {
    bool found = *as->at == c;
    as->at += found;
    return found;
}

static inline value integer_value(int64_t number) {
    return (value){.number = number, .type = VALUE_INTEGER};
}

static inline value pc_value(const assembler *as) {
    return (value){.number = as->now.here.pc, .ready = as->now.here.ready, .type = VALUE_INTEGER};
}

// passes.c
escape wv_asm_guarded(assembler *as, void (*run)(assembler *as));
escape wv_asm_read_as(assembler *as, tool reading, bool on_trial);
void wv_asm_free_reading(assembler *as);

// readings.c
escape wv_asm_choose_reading(assembler **chosen);
void wv_asm_only_in(assembler *as, tool owner);    // the statement uses what only that tool has
void wv_asm_refused_by(assembler *as, tool fussy); // its meaning is plain, but that tool stops
void wv_asm_name_tool(assembler *as, tool named);

// ambiguity.c
void wv_asm_doubt(assembler *as, const char *why); // the tools may differ on this statement
void wv_asm_record_meaning(assembler *as);
bool wv_asm_is_in_doubt(const assembler *as);
bool wv_asm_same_program(const assembler *lwasm, const assembler *asm6809);
void wv_asm_report_ambiguity(assembler *as, const assembler *rival);

// direct_page.c
int wv_asm_first_direct_page(const assembler *as);
void wv_asm_note_transfer(assembler *as, const wv_opcode *opcode, uint8_t post_byte);
void wv_asm_note_stacking(assembler *as, const wv_opcode *opcode, uint8_t post_byte);
bool wv_asm_must_stay_extended(const assembler *as, value address);
void wv_asm_note_direct_operand(assembler *as);
extern const char wv_asm_direct_page_doubt[];

// references.c
void wv_asm_refer(assembler *as, const symbol *referent, value meaning); // NULL for `*`
void wv_asm_mark_target(assembler *as);
void wv_asm_finish_references(assembler *as);
void wv_asm_publish_references(assembler *as);

// memory.c. What these give is zeroed.
void *wv_asm_allocate(assembler *as, arena *from, size_t size);
void *wv_asm_extend(assembler *as, wv_buffer *buffer, size_t size);
void wv_asm_append(assembler *as, wv_buffer *buffer, wv_span text);
wv_span wv_asm_copy(assembler *as, arena *from, wv_span text); // a NUL follows the copy
void wv_asm_add_name(assembler *as, wv_names *names, wv_name *item);
void wv_asm_free_arena(arena *memory);
assembler *wv_asm_new_assembler(const char *path, const wv_asm_options *options); // or NULL

// diagnostics.c. `fail` gives up the statement, and `fatal` the assembly.
WV_PRINTF(2, 3) void wv_asm_warn(assembler *as, const char *format, ...);
WV_PRINTF(2, 3) void wv_asm_error(assembler *as, const char *format, ...);
WV_PRINTF(2, 3) _Noreturn void wv_asm_fail(assembler *as, const char *format, ...);
WV_PRINTF(2, 3) _Noreturn void wv_asm_fatal(assembler *as, const char *format, ...);
_Noreturn void wv_asm_expected(assembler *as, const char *what);
void wv_asm_charge(assembler *as, size_t text_size); // counts one line against the limits

// source.c
void wv_asm_open_next_source(assembler *as);
frame *wv_asm_push_frame(assembler *as, frame lines);
bool wv_asm_next_line(assembler *as);
extern const directive wv_asm_source_directives[];

// statement.c
void wv_asm_split_line(assembler *as);
void wv_asm_run_statement(assembler *as);
void wv_asm_finish_statement(assembler *as);

// operations.c
void wv_asm_index_operations(assembler *as);
const operation *wv_asm_find_operation(const assembler *as, wv_span name);

// operand.c
void wv_asm_doubt_gap(assembler *as, bool looks_meant);
void wv_asm_skip_gap(assembler *as);
bool wv_asm_operand_continues(assembler *as);
bool wv_asm_accept(assembler *as, char c);
void wv_asm_end_operand(assembler *as);
void wv_asm_skip_operand(assembler *as);

// expression.c
value wv_asm_expression(assembler *as);
size_t wv_asm_operator_size(const char *at);
int64_t wv_asm_bounded(assembler *as, value number, int64_t low, int64_t high, const char *what);
uint32_t wv_asm_fit(assembler *as, value number, unsigned bytes);

// literals.c
value wv_asm_number(assembler *as);
value wv_asm_character(assembler *as);
value wv_asm_string(assembler *as);
value wv_asm_real(double real);

// symbols.c
wv_span wv_asm_symbol_at(const assembler *as, const char *at);
value wv_asm_symbol_value(assembler *as, wv_span text);
bool wv_asm_is_ever_defined(assembler *as, wv_span name);
bool wv_asm_is_defined(assembler *as, wv_span text);
bool wv_asm_is_variable(const assembler *as, wv_span name);
bool wv_asm_has_numbered_label(assembler *as, int64_t number);
value wv_asm_numbered_label(assembler *as, int64_t number, bool forward);
void wv_asm_define(assembler *as, wv_span name, value meaning, wv_asm_symbol_kind kind);
void wv_asm_define_label(assembler *as, value meaning, wv_asm_symbol_kind kind);
void wv_asm_define_variable(assembler *as, wv_span name, value meaning);
symbol *wv_asm_symbol_named(assembler *as, wv_span name);
bool wv_asm_is_symbol(const assembler *as, wv_span name);
void wv_asm_new_scope(assembler *as, uint32_t parent);
void wv_asm_classify_labels(assembler *as);
void wv_asm_check_early_uses(assembler *as);
void wv_asm_publish_symbols(assembler *as);

// equates.c
void wv_asm_predefine(assembler *as, const char *definition);
void wv_asm_revisit_equates(assembler *as);
value wv_asm_late_value(assembler *as, const symbol *entry);
extern const directive wv_asm_equate_directives[];

// placement.c
bool wv_asm_starts_bank(const wv_asm_segment *segments, size_t index);
void wv_asm_emit(assembler *as, uint32_t number, unsigned size);
uint8_t *wv_asm_emit_run(assembler *as, size_t size);
void wv_asm_reserve(assembler *as, int64_t size);
void wv_asm_publish_segments(assembler *as);
extern const directive wv_asm_placement_directives[];

// sections.c
void wv_asm_start_sections(assembler *as);
void wv_asm_enter_section(assembler *as, section *next);
uint32_t wv_asm_section_index(const assembler *as);
bool wv_asm_section_is_blank(const assembler *as);
void wv_asm_section_has_origin(assembler *as);
void wv_asm_finish_sections(assembler *as);
extern const directive wv_asm_section_directives[];

// instructions.c, branches.c, addressing.c and compounds.c
void wv_asm_branch(assembler *as, const wv_opcode *opcode);
void wv_asm_note_return(assembler *as);
void wv_asm_instruction(assembler *as, const operation *instruction);
void wv_asm_emit_opcode(assembler *as, const wv_opcode *opcode, uint8_t post_byte);
void wv_asm_memory_operand(assembler *as, const operation *instruction);
uint32_t wv_asm_distance(assembler *as, value target, unsigned size);
bool wv_asm_must_be_long(const assembler *as, value target);
bool wv_asm_starts_value(const assembler *as, const char *at);
bool wv_asm_is_register(wv_span name);
_Noreturn void wv_asm_refuse_register(assembler *as, const char *expected);
extern const directive wv_asm_compound_directives[];

// macros.c and arguments.c
bool wv_asm_call_macro(assembler *as);
const macro_call *wv_asm_read_arguments(assembler *as, wv_span name);
const char *wv_asm_substitute(assembler *as, const macro_call *call, const char *line);
value wv_asm_argument_value(assembler *as);
extern const directive wv_asm_macro_directives[];

// structs.c
bool wv_asm_place_struct(assembler *as);
void wv_asm_add_field(assembler *as, int64_t size, const structure *type);
extern const directive wv_asm_struct_directives[];

// conditionals.c
conditional_id wv_asm_innermost_conditional(const assembler *as);
bool wv_asm_is_open(const assembler *as, conditional_id id);
void wv_asm_check_conditionals(assembler *as);
extern const directive wv_asm_conditional_directives[];

// pragmas.c
void wv_asm_start_pragmas(assembler *as);
void wv_asm_set_pragmas(assembler *as, int strict);
bool wv_asm_pragma_holds(assembler *as, wv_span name);
extern const directive wv_asm_pragma_directives[];

// strings.c
extern const directive wv_asm_string_directives[];

// data.c
extern const directive wv_asm_data_directives[];

// listing.c
void wv_asm_write_listing(assembler *as);
void wv_asm_write_map(const wv_assembly *assembly, wv_buffer *text);

#endif
