// The text of a sprite: its descriptors for the engine, its data and its routines.
#include "sprite/plan.h"

// As roms/engine/records.inc has them.
enum {
    BYTE_SCALE = 256, // x counts in 256ths of a byte
    Y_SCALE = ROW_BYTES,
    FORMAT_PRESHIFTED = 0x01,
    FORMAT_STEP_UNIT = 0x02, // times the step's logarithm
    FORMAT_ERASES = 0x40,
    FORMAT_SMALL = 0x80,
};

typedef struct writer {
    const wv_plan *plan;
    const char *name;
    unsigned shifts; // in a byte, whether or not each is made
    wv_buffer *text;
} writer;

static bool is_small(const wv_plan *plan, wv_sprite_image form) {
    return form.method == WV_SPRITE_COMPILED && wv_frame_is_small(&plan->images->frame);
}

// Each tells the engine that the game needs some of its code.
static void write_markers(const writer *out) {
    const wv_plan *plan = out->plan;
    const wv_frame *frame = &plan->images->frame;
    unsigned side = frame->width == frame->height ? frame->width : 0;
    bool is_tuned = side == 16 || (side == 12 && frame->pixel_bits == 2);
    bool plain = false;
    bool preshifted = false;
    bool erases = false;
    bool boxed = false;
    bool small = false;
    for (unsigned index = 0; index < plan->count; index++) {
        wv_sprite_image form = plan->images[plan->images[index].original].form;
        plain |= form.edges == WV_EDGES_SHIFTED;
        preshifted |= form.edges == WV_EDGES_PRESHIFTED;
        erases |= form.erase;
        small |= is_small(plan, form);
        boxed |= form.method == WV_SPRITE_COMPILED && !form.erase;
    }
    wv_buffer_print(out->text,
                    "\n; These tell the engine which of its code the game needs.\n"
                    "IMAGES_GO_BEFORE_ENGINE_MODULES set 1\nIMAGES_%luX%lu set 1\n%s%s",
                    (unsigned long)plan->screen.width, (unsigned long)plan->screen.height,
                    plain ? "IMAGES_PLAIN set 1\n" : "", erases ? "IMAGES_ERASE set 1\n" : "");
    if (preshifted && is_tuned && plan->step == 1) {
        wv_buffer_print(out->text, "IMAGES_PRESHIFTED_%u set 1\n", side);
    } else if (preshifted) {
        wv_buffer_print(out->text, "IMAGES_PRESHIFTED_ANY set 1\n");
    }
    if (small) {
        wv_buffer_print(out->text, "IMAGES_SMALL set 1\n");
    }
    if (boxed && is_tuned) {
        wv_buffer_print(out->text, "IMAGES_BOX_%u set 1\n", side);
    }
}

static unsigned format_of(const wv_plan *plan, wv_sprite_image form) {
    unsigned format = (form.edges == WV_EDGES_PRESHIFTED ? FORMAT_PRESHIFTED : 0U) |
                      (form.erase ? FORMAT_ERASES : 0U) |
                      (is_small(plan, form) ? FORMAT_SMALL : 0U);
    for (unsigned step = plan->step; step > 1; step /= 2) {
        format += FORMAT_STEP_UNIT;
    }
    return format;
}

static void write_table(const writer *out, unsigned index, const char *suffix) {
    for (unsigned shift = 0; shift < out->shifts; shift++) {
        wv_buffer_print(out->text, "        fdb     %s_%u_%u%s\n", out->name, index,
                        shift - shift % out->plan->step, suffix);
    }
}

static void write_descriptor(const writer *out, unsigned index) {
    const wv_planned_image *image = &out->plan->images[index];
    wv_geometry screen = out->plan->screen;
    bool compiled = image->form.method == WV_SPRITE_COMPILED;
    unsigned width = image->frame.width;
    unsigned height = image->frame.height;
    unsigned y_limit = height > screen.height ? 0 : (screen.height + 1 - height) * Y_SCALE;
    unsigned x_limit = compiled ? (screen.width + 1 - width) * (BYTE_SCALE / out->shifts) : 0;
    wv_buffer_print(out->text,
                    "\n; The engine's image of frame %u.\n%s_%u\n"
                    "        fdb     $%04X,$%04X     ; y and x limits\n"
                    "        fcb     %u,%u,%u\n"
                    "        fdb     %s_%u_data\n",
                    index, out->name, index, y_limit, x_limit, width, height,
                    format_of(out->plan, image->form), out->name, index);
    if (compiled) {
        write_table(out, index, "");
    }
    if (image->form.erase) {
        write_table(out, index, "_erase");
    }
}

static void write_data(const writer *out, unsigned index) {
    const wv_planned_image *image = &out->plan->images[index];
    unsigned copies = wv_plan_copies(out->plan, image->form);
    unsigned columns = wv_plan_columns(out->plan, image->form);
    if (image->form.method == WV_SPRITE_BITMAP) {
        if (index == 0) {
            wv_buffer_print(out->text, "\n%s\n", out->name);
        }
        wv_buffer_print(out->text, "%s_%u", out->name, index);
        wv_frame_print(out->text, &image->frame, 0, columns, false);
        return;
    }
    wv_buffer_print(out->text, "\n; %u bytes.\n%s_%u_data\n",
                    2 * copies * columns * (unsigned)image->frame.height, out->name, index);
    for (unsigned shift = 0; shift < copies * out->plan->step; shift += out->plan->step) {
        wv_buffer_print(out->text, "; The mask at shift %u", shift);
        wv_frame_print(out->text, &image->frame, shift, columns, true);
        wv_buffer_print(out->text, "; The pixels");
        wv_frame_print(out->text, &image->frame, shift, columns, false);
    }
}

static void write_routine(const writer *out, unsigned index, unsigned shift) {
    const wv_routine *routine = &out->plan->images[index].draw[shift];
    const wv_sprite_instruction *code = routine->code.data;
    const wv_sprite_instruction *end = code + routine->code.size / sizeof *code;
    unsigned clobbers = 0;
    for (const wv_sprite_instruction *next = code; next < end; next++) {
        clobbers |= wv_sprite_instruction_changes(*next);
    }
    wv_buffer *text = out->text;
    if (out->plan->for_engine) {
        wv_buffer_print(text, "\n        fdb     %-16u; cycles, for racing the beam\n",
                        (unsigned)(uint16_t)routine->cost.cycles);
    }
    wv_buffer_print(text,
                    "\n; %s_%u_%u: draw frame %u at shift %u.\n"
                    "; in:       U = the screen byte that holds the top left pixel\n"
                    "; clobbers: ",
                    out->name, index, shift, index, shift);
    wv_sprite_registers_print(text, clobbers, "ABXYUD", ", ");
    wv_buffer_print(text,
                    "%sCC\n"
                    "; stack:    return address only; safe with interrupts on\n"
                    "; cycles:   %lu, from entry through RTS\n"
                    "; bytes:    %lu\n"
                    "%s_%u_%u\n",
                    clobbers != 0 ? ", " : "", (unsigned long)routine->cost.cycles,
                    (unsigned long)routine->cost.bytes, out->name, index, shift);
    for (const wv_sprite_instruction *next = code; next < end; next++) {
        wv_sprite_instruction_print(text, &out->plan->timings, *next);
    }
}

static void write_eraser(const writer *out, unsigned index, unsigned shift) {
    const wv_eraser *eraser = &out->plan->images[index].erase[shift];
    if (eraser->shared) {
        wv_buffer_print(out->text, "\n%s_%u_%u_erase equ %s_%u_%u_erase\n", out->name, index, shift,
                        out->name, eraser->shared_frame, eraser->shared_shift);
        return;
    }
    wv_buffer_print(out->text,
                    "\n; %s_%u_%u_erase: put back what frame %u covers at shift %u.\n"
                    "; in:       X = the screen byte that holds the top left pixel, U = a list,\n"
                    ";           the word at S = the clean copy less the screen, plus 128\n"
                    "; out:      X and PC are pulled from U\n"
                    "; clobbers: D, Y, CC\n"
                    "; cycles:   %lu\n"
                    "; bytes:    %lu\n"
                    "%s_%u_%u_erase\n",
                    out->name, index, shift, index, shift, (unsigned long)eraser->cost.cycles,
                    (unsigned long)eraser->cost.bytes, out->name, index, shift);
    wv_eraser_print(out->text, &out->plan->timings, eraser);
}

static void write_code(const writer *out, unsigned index) {
    for (unsigned shift = 0; shift < out->shifts; shift += out->plan->step) {
        write_routine(out, index, shift);
        if (out->plan->images[index].form.erase) {
            write_eraser(out, index, shift);
        }
    }
}

static void write_aliases(const writer *out, unsigned index) {
    unsigned original = out->plan->images[index].original;
    wv_sprite_image form = out->plan->images[original].form;
    const char *name = out->name;
    wv_buffer_print(out->text, "\n; Frame %u is the same as frame %u.\n", index, original);
    if (out->plan->for_engine) {
        wv_buffer_print(out->text, "%s_%u equ %s_%u\n", name, index, name, original);
    }
    if (form.edges != WV_EDGES_NONE) {
        wv_buffer_print(out->text, "%s_%u_data equ %s_%u_data\n", name, index, name, original);
    }
    for (unsigned shift = 0; form.method == WV_SPRITE_COMPILED && shift < out->shifts;
         shift += out->plan->step) {
        wv_buffer_print(out->text, "%s_%u_%u equ %s_%u_%u\n", name, index, shift, name, original,
                        shift);
    }
}

static void write_heading(const writer *out) {
    static const char *const methods[] = {"compiled ", "pre-shifted ", "shifted ", "bitmap "};
    const wv_sprite_options *options = out->plan->options;
    unsigned frames = out->plan->count;
    wv_buffer_print(out->text,
                    "; %s: %u %sframe%s of %lux%lu for %s, made by wyvern's sprite compiler.\n"
                    "%s_frames equ %u\n",
                    out->name, frames, options->budget == 0 ? methods[options->method] : "",
                    frames == 1 ? "" : "s", (unsigned long)options->width,
                    (unsigned long)options->height, out->plan->screen.name, out->name, frames);
}

void wv_write_sprite(const wv_plan *plan, const wv_buffer *animations, wv_buffer *text) {
    const writer out = {plan, plan->options->name, plan->screen.pixels_per_byte, text};
    const wv_planned_image *images = plan->images;
    write_heading(&out);
    if (plan->for_engine) {
        write_markers(&out);
        wv_buffer_append(text, animations->data, animations->size);
    }
    for (unsigned index = 0; index < plan->count; index++) {
        if (images[index].original == index && plan->for_engine) {
            write_descriptor(&out, index);
        }
        if (images[index].original == index && images[index].form.edges != WV_EDGES_NONE) {
            write_data(&out, index);
        }
    }
    for (unsigned index = 0; index < plan->count; index++) {
        if (images[index].original != index) {
            write_aliases(&out, index);
        } else if (images[index].form.method == WV_SPRITE_COMPILED) {
            write_code(&out, index);
        }
    }
}
