// The fields of one source line: finding them, and writing the line again around new statements.
#include "optimise/advice/source.h"

#include "cpu/decode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { TAB_WIDTH = 8, LOOK_BACK = 16 };

static const char blanks[] = " \t";

// Whether a word is the mnemonic, by any of its names.
static bool names(wv_span word, const char *mnemonic) {
    static const char *const aliases[][2] = {
        {"lsl", "asl"}, {"bhs", "bcc"}, {"blo", "bcs"}, {"lbhs", "lbcc"}, {"lblo", "lbcs"}};
    char name[8] = {0};
    if ((size_t)(word.end - word.start) >= sizeof name) {
        return false;
    }
    for (size_t i = 0; word.start + i < word.end; i++) {
        name[i] = (char)tolower((unsigned char)word.start[i]);
    }
    for (size_t i = 0; i < WV_COUNT_OF(aliases); i++) {
        if (strncmp(name, aliases[i][0], strlen(aliases[i][0])) == 0) {
            memcpy(name, aliases[i][1], strlen(aliases[i][1]));
        }
    }
    return strcmp(name, mnemonic) == 0;
}

static wv_span word_after(const char *at) {
    at += strspn(at, " \t:");
    return (wv_span){at, at + strcspn(at, " \t:;")};
}

// lwasm's operand ends at a space, and asm6809's at the comment. NULL if that cannot be told.
static const char *operand_end(const char *at, const source *owner) {
    const char *end = at + strcspn(at, " \t;");
    const char *rest = end + strspn(end, blanks);
    size_t quote = strcspn(at, "'\"");
    if (end == at || (at + quote + 1 == end)) {
        return NULL;
    }
    if (*rest == '\0' || *rest == ';') {
        return end;
    }
    bool may_go_on = strchr(",+-*/&|^<>=)]", *rest) != NULL ||
                     strchr(",#([*/&|", end[-1]) != NULL ||
                     (strchr("+-", end[-1]) != NULL && memchr(at, ',', (size_t)(end - at)) == NULL);
    if (!may_go_on ||
        (owner->suits[WV_DIALECT_LWASM] && !owner->suits[WV_DIALECT_ASM6809] && end[-1] != ',')) {
        return end;
    }
    return NULL;
}

void wv_slot_split(slot *self, const source *owner) {
    const wv_asm_line *line = self->line;
    uint8_t bytes[WV_LONGEST_INSTRUCTION] = {0};
    memcpy(bytes, line->bytes, line->size < sizeof bytes ? line->size : sizeof bytes);
    wv_instruction shown = wv_disassemble(bytes, line->address);

    const char *text = line->text;
    wv_span word = word_after(text);
    self->label = (wv_span){text, text};
    for (int i = 0; i < 2 && (word.start == text || *word.end == ':'); i++) {
        self->label.end = word.end + strspn(word.end, ":");
        self->starts_block = true;
        word = word_after(word.end);
    }
    self->mnemonic = word;
    self->operand = (wv_span){word.end, word.end};
    self->is_upper_case = isupper((unsigned char)*word.start) != 0;
    if (shown.operand[0] != '\0') {
        self->operand.start = word.end + strspn(word.end, blanks);
        self->operand.end = operand_end(self->operand.start, owner);
    }
    if (shown.size != line->size || !names(word, shown.mnemonic) || self->operand.end == NULL) {
        self->fixed = "wyvern cannot rewrite the way that it is written";
        self->operand.end = self->operand.start;
        self->original.mnemonic = wv_pool_print(owner->pool, "%s", shown.mnemonic);
        self->original.operand = wv_pool_print(owner->pool, "%s", shown.operand);
        return;
    }
    self->original.mnemonic =
        wv_pool_copy(owner->pool, word.start, (size_t)(word.end - word.start));
    self->original.operand = wv_pool_copy(owner->pool, self->operand.start,
                                          (size_t)(self->operand.end - self->operand.start));
}

// A line being written, which keeps to the columns and the tabs of its model.
typedef struct writer {
    wv_buffer *text;
    const char *model;
    size_t column;
} writer;

static size_t advance(size_t column, const char *start, const char *end) {
    for (; start < end; start++) {
        column = *start == '\t' ? (column / TAB_WIDTH + 1) * TAB_WIDTH : column + 1;
    }
    return column;
}

static void put(writer *out, const char *start, size_t size) {
    wv_buffer_append(out->text, start, size);
    out->column = advance(out->column, start, start + size);
}

static void put_text(writer *out, const char *text) {
    put(out, text, strlen(text));
}

// Moves to where the model has the field that starts at `field`. Fields that one blank parts from
// the last are in no column.
static void move_to(writer *out, const char *field) {
    const char *blank = field > out->model && field[-1] == '\t' ? "\t" : " ";
    size_t column = advance(0, out->model, field);
    bool is_loose = out->column > 0 && *blank == ' ' && field - out->model > 1 &&
                    strchr(blanks, field[-2]) == NULL;
    do {
        put_text(out, blank);
    } while (out->column < column && !is_loose);
}

static void put_statement(writer *out, const slot *self, const statement *said) {
    move_to(out, self->mnemonic.start);
    put_text(out, said->mnemonic);
    if (said->operand[0] == '\0') {
        return;
    }
    // A line that had no operand takes its spacing from one that has.
    const slot *model = self;
    for (int back = 0;
         model->operand.start == model->operand.end && back < self->index && back < LOOK_BACK;
         back++) {
        model--;
    }
    writer like = {out->text, model->line->text, out->column};
    move_to(&like, model->operand.start != model->operand.end ? model->operand.start : like.model);
    out->column = like.column;
    put_text(out, said->operand);
}

// `said` is what stands before it on the line, or NULL.
static void put_comment(writer *out, const slot *owner, const statement *said) {
    const char *comment = owner->operand.end + strspn(owner->operand.end, blanks);
    if (*comment == '\0') {
        return;
    }
    writer like = {out->text, owner->line->text, out->column};
    move_to(&like, comment);
    out->column = like.column;
    // Without a statement before it, a bare comment would be read as one.
    bool had_operand = owner->operand.start != owner->operand.end;
    bool is_exposed = said == NULL || (!had_operand && said->operand[0] != '\0');
    put_text(out, is_exposed && *comment != ';' ? "; " : "");
    put_text(out, comment);
}

static void end_line(writer *out, const char *ending) {
    put_text(out, ending);
    out->column = 0;
}

void wv_slot_print(const slot *self, const statement *statements, int count, int padding,
                   const char *ending, wv_buffer *text) {
    writer out = {text, self->line->text, 0};
    if (statements == &self->original) {
        put_text(&out, out.model);
    } else {
        put(&out, self->label.start, (size_t)(self->label.end - self->label.start));
        if (count > 0) {
            put_statement(&out, self, &statements[0]);
        }
        if (count > 0 || !self->has_moved) {
            put_comment(&out, self, count > 0 ? &statements[0] : NULL);
        }
    }
    // An emptied line goes, since a blank one would end the scope of local labels.
    if (out.column > 0) {
        end_line(&out, ending);
    }
    for (int i = 1; i < count; i++) {
        put_statement(&out, self, &statements[i]);
        if (statements[i].moved_from != NULL && statements[i].moved_from->has_moved) {
            put_comment(&out, statements[i].moved_from, &statements[i]);
        }
        end_line(&out, ending);
    }
    if (padding > 0) {
        char size[16];
        snprintf(size, sizeof size, "%d", padding);
        put_statement(&out, self,
                      &(statement){self->is_upper_case ? "ZMB" : "zmb", size, {0}, NULL});
        wv_buffer_print(text, " ; keeps what follows at its address%s", ending);
    }
}
