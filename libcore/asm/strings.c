// lwasm's string variables, and the source that `includestr` makes from them.
#include "asm/assembler.h"

typedef struct string_variable {
    wv_name name;
    wv_span text;
} string_variable;

static int hex_digit(char c) {
    char lower = to_lower(c);
    return is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// After the backslash. Any other character stands for itself.
static char take_escape(assembler *as) {
    static const char letters[] = "nrtfe";
    static const char meanings[] = "\n\r\t\f\x1B";
    char c = *as->at++;
    if (c == 'x' && hex_digit(as->at[0]) >= 0 && hex_digit(as->at[1]) >= 0) {
        as->at += 2;
        return (char)(hex_digit(as->at[-2]) << 4 | hex_digit(as->at[-1]));
    }
    const char *letter = strchr(letters, c);
    return (char)(letter != NULL ? meanings[letter - letters] : c);
}

// Takes %(NAME), if that comes next. A variable that is not set is empty.
static bool take_variable(assembler *as, wv_span *text) {
    if (as->at[0] != '%' || as->at[1] != '(') {
        return false;
    }
    wv_span name = {as->at + 2, as->at + 2 + strcspn(as->at + 2, ")\"")};
    wv_asm_charge(as, span_size(name));
    if (*name.end != ')') {
        return false;
    }
    const string_variable *found = wv_names_find(&as->strings, &(wv_name){.text = name});
    *text = found != NULL ? found->text : span_of("");
    as->at = name.end + 1;
    return true;
}

// It lasts for the pass. As in C, it ends at a NUL.
static wv_span take_string(assembler *as) {
    as->scratch.size = 0;
    bool is_open = accept(as, '"');
    if (!is_open && !ends_field(*as->at)) {
        wv_asm_expected(as, "text in double quotes");
    }
    while (is_open && *as->at != '\0' && !accept(as, '"')) {
        wv_span text;
        if (take_variable(as, &text)) {
            wv_asm_charge(as, span_size(text));
            wv_asm_append(as, &as->scratch, text);
        } else {
            char c = *as->at++;
            *PUSH(as, as->scratch, char) =
                (char)(c == '\\' && *as->at != '\0' ? take_escape(as) : c);
        }
    }
    *PUSH(as, as->scratch, char) = '\0';
    return wv_asm_copy(as, &as->pass_memory, span_of(as->scratch.data));
}

// setstr NAME="TEXT", or NAME alone to empty it.
static void set_string(assembler *as, int variant) {
    (void)variant;
    wv_name name = {.text = {as->at, as->at + strcspn(as->at, "=")}};
    if (is_empty(name.text)) {
        wv_asm_expected(as, "NAME=\"TEXT\"");
    }
    as->at = name.text.end;
    wv_span text = accept(as, '=') ? take_string(as) : span_of("");
    string_variable *variable = wv_names_find(&as->strings, &name);
    if (variable == NULL) {
        variable = wv_asm_allocate(as, &as->pass_memory, sizeof *variable);
        variable->name.text = wv_asm_copy(as, &as->pass_memory, name.text);
        wv_asm_add_name(as, &as->strings, &variable->name);
    }
    variable->text = text;
}

// Its lines all have the number of the directive's own.
static void include_string(assembler *as, int variant) {
    (void)variant;
    wv_span text = take_string(as);
    wv_asm_end_operand(as);
    as->scratch.size = 0;
    for (char *line = (char *)text.start; line < text.end;) {
        wv_asm_charge(as, 0);
        *PUSH(as, as->scratch, const char *) = line;
        line += strcspn(line, "\r\n");
        bool is_pair = line[0] == '\r' && line[1] == '\n';
        *line = '\0';
        line += 1 + is_pair;
    }
    if (as->scratch.size == 0) {
        return;
    }
    source_file *file = wv_asm_allocate(as, &as->pass_memory, sizeof *file);
    *file = *as->frames[as->now.depth - 1].file;
    file->only_line = as->statement.line;
    file->line_count = (uint32_t)ITEM_COUNT(as->scratch, const char *);
    file->lines = wv_asm_allocate(as, &as->pass_memory, as->scratch.size);
    memcpy(file->lines, as->scratch.data, as->scratch.size);
    wv_asm_push_frame(as, (frame){.file = file, .end = file->line_count});
}

const directive wv_asm_string_directives[] = {
    {"setstr", set_string, 0, LWASM, IN_STRUCT},
    {"includestr", include_string, 0, LWASM, IN_STRUCT},
    {0},
};
