// The sprite card of docs/sprite-card.md. It uses the public headers alone, so it is also the
// example of a device.
#include <wyvern/sprite_card.h>

#include <stdlib.h>
#include <string.h>

#include <wyvern/device.h>
#include <wyvern/video.h>

enum {
    SLOTS = 8,
    IMAGES = 128,
    SIDE = 12,
    ROW_BYTES = SIDE / 2,
    IMAGE_BYTES = SIDE * ROW_BYTES,

    // Positions are the sprite engine's. The card ignores the bits that are finer than a pixel.
    Y_UNITS = 16,
    X_UNITS = 32,
};

// The registers. The first six are a window on the selected slot.
enum {
    CARD_Y = 0xFF60,
    CARD_Y_LOW,
    CARD_X,
    CARD_X_LOW,
    CARD_CONTROL,
    CARD_IMAGE,
    CARD_SELECT,
    CARD_RING,
    CARD_RASTER,
    CARD_RASTER_LOW,
    CARD_STATUS,
    CARD_ENABLES,
    CARD_UPLOAD,
    CARD_DATA,
};

enum {
    CONTROL_LAST = 0x80,
    CONTROL_ENABLE = 0x40,
    CONTROL_PRIORITY = 0x0F,
    STATUS_BUSY = 0x80,
    STATUS_RASTER = 0x01,
};

typedef struct card_slot {
    uint8_t y[2], x[2], control, image;
} card_slot;

// Nothing but bytes, so that a copy of it is the saved state on every host. An index is reduced to
// its range where it is used, which makes any bytes a valid state.
typedef struct card_state {
    card_slot slots[SLOTS];
    card_slot sampled[SLOTS]; // the slots as they were when the line of the last write began
    uint8_t sampled_until[8]; // the tick at which that line ends
    uint8_t raster_due[8];    // the tick from which FIRQ is asserted
    uint8_t high_byte;        // held until a word's low byte comes, so that no word is half written
    uint8_t selected, ring, list_ended;
    uint8_t upload_offset[2];
    uint8_t images[IMAGES * IMAGE_BYTES];
} card_state;

_Static_assert(sizeof(card_state) == 2 * SLOTS * 6 + 22 + IMAGES * IMAGE_BYTES, "no padding");

struct wv_sprite_card {
    card_state state;
    wv_device device;
    wv_machine *machine;
};

static uint64_t get_number(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static void put_number(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = size; i-- > 0; value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

// A signed word plus 0x8000, which orders and divides without regard to sign.
static int biased(const uint8_t word[2]) {
    return (word[0] ^ 0x80) << 8 | word[1];
}

static int in_pixels(const uint8_t word[2], int units) {
    return biased(word) / units - 0x8000 / units;
}

// Time

// The picture row that the beam is on; negative in the lines before the picture.
static int beam_row(const wv_machine *machine) {
    const wv_model_info *model = wv_model_describe(wv_machine_model(machine));
    return wv_machine_beam(machine).line - model->first_picture_line;
}

static uint64_t line_start(const wv_machine *machine) {
    return wv_machine_ticks(machine) - wv_machine_beam(machine).tick;
}

static void request_interrupt(wv_sprite_card *card, uint64_t ticks) {
    put_number(card->state.raster_due, sizeof card->state.raster_due, ticks);
    wv_device_interrupt(card->machine, &card->device, WV_FIRQ, ticks);
}

static void set_raster(wv_sprite_card *card, int row) {
    int rows_ahead = row - beam_row(card->machine);
    uint64_t ticks = line_start(card->machine);
    if (rows_ahead > 0) {
        ticks += (uint64_t)rows_ahead * WV_TICKS_PER_LINE;
    }
    request_interrupt(card, row > WV_PICTURE_HEIGHT ? WV_NEVER : ticks);
}

// The card reads its slots as each line begins, but the machine asks for a row after it has ended.
// So the first write in a line sets the old values aside.
static void keep_line_sample(wv_sprite_card *card) {
    card_state *state = &card->state;
    uint64_t line_end = line_start(card->machine) + WV_TICKS_PER_LINE;
    if (get_number(state->sampled_until, sizeof state->sampled_until) != line_end) {
        put_number(state->sampled_until, sizeof state->sampled_until, line_end);
        memcpy(state->sampled, state->slots, sizeof state->sampled);
    }
}

// Registers

static void reset_card(void *context, wv_machine *machine) {
    (void)machine;
    wv_sprite_card *card = context;
    memset(&card->state, 0, offsetof(card_state, images));
    request_interrupt(card, WV_NEVER);
}

static uint8_t status(const card_state *state, const wv_machine *machine) {
    const card_slot *slot = &state->slots[state->selected % SLOTS];
    int last_row = in_pixels(slot->y, Y_UNITS) + SIDE - 1;
    bool showing = (slot->control & CONTROL_ENABLE) && beam_row(machine) < last_row;
    bool due = wv_machine_ticks(machine) >= get_number(state->raster_due, sizeof state->raster_due);
    return (uint8_t)((showing || state->list_ended ? STATUS_BUSY : 0) | (due ? STATUS_RASTER : 0));
}

static uint8_t peek_register(void *context, const wv_machine *machine, uint16_t address) {
    const card_state *state = &((const wv_sprite_card *)context)->state;
    switch (address) {
    case CARD_SELECT:
        return state->selected % SLOTS;
    case CARD_RING:
        return state->ring % SLOTS;
    case CARD_RASTER:
        return (uint8_t)((unsigned)(beam_row(machine) * Y_UNITS) >> 8);
    case CARD_RASTER_LOW:
        return (uint8_t)(beam_row(machine) * Y_UNITS);
    case CARD_STATUS:
        return status(state, machine);
    default:
        return 0xFF;
    }
}

static uint8_t read_register(void *context, wv_machine *machine, uint16_t address) {
    return peek_register(context, machine, address);
}

static void set_enables(card_state *state, uint8_t bits) {
    for (unsigned i = 0; i < SLOTS; i++) {
        uint8_t others = state->slots[i].control & (uint8_t)~CONTROL_ENABLE;
        state->slots[i].control = bits >> i & 1 ? others | CONTROL_ENABLE : others;
    }
}

static void upload(card_state *state, uint8_t value) {
    uint64_t offset =
        get_number(state->upload_offset, sizeof state->upload_offset) % sizeof state->images;
    state->images[offset] = value;
    put_number(state->upload_offset, sizeof state->upload_offset, offset + 1);
}

static void write_register(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)machine;
    wv_sprite_card *card = context;
    card_state *state = &card->state;
    unsigned selected = state->selected % SLOTS;
    card_slot *slot = &state->slots[selected];
    const uint8_t word[2] = {state->high_byte, value};
    keep_line_sample(card);
    switch (address) {
    case CARD_Y_LOW:
        memcpy(slot->y, word, sizeof word);
        break;
    case CARD_X_LOW:
        memcpy(slot->x, word, sizeof word);
        break;
    case CARD_CONTROL:
        slot->control = value;
        break;
    case CARD_IMAGE:
        slot->image = value;
        state->list_ended = (slot->control & CONTROL_LAST) != 0;
        state->selected = selected == SLOTS - 1 ? state->ring : (uint8_t)(selected + 1);
        break;
    case CARD_SELECT:
        state->selected = value;
        state->list_ended = false;
        break;
    case CARD_RING:
        state->ring = value;
        break;
    case CARD_RASTER_LOW:
        set_raster(card, in_pixels(word, Y_UNITS));
        break;
    case CARD_ENABLES:
        set_enables(state, value);
        break;
    case CARD_UPLOAD:
        put_number(state->upload_offset, sizeof state->upload_offset,
                   (uint64_t)(value % IMAGES) * IMAGE_BYTES);
        break;
    case CARD_DATA:
        upload(state, value);
        break;
    case CARD_Y:
    case CARD_X:
    case CARD_RASTER:
        state->high_byte = value;
        break;
    default:
        break;
    }
}

// The picture

// Greater is nearer. Position breaks ties, so depth does not depend on which slot a sprite gets.
static uint64_t depth(const card_slot *slot) {
    return (uint64_t)(slot->control & CONTROL_PRIORITY) << 32 | (uint64_t)biased(slot->y) << 16 |
           (uint64_t)biased(slot->x);
}

static void paint_slot(const card_state *state, const card_slot *slot, int row, uint8_t *pixels) {
    int offset = slot->image % IMAGES * IMAGE_BYTES;
    offset += (row - in_pixels(slot->y, Y_UNITS)) * ROW_BYTES;
    int left = in_pixels(slot->x, X_UNITS);
    for (int i = 0; i < SIDE; i++) {
        int nibble = state->images[offset + i / 2] >> (i % 2 ? 0 : 4) & 0x0F;
        if (nibble != 0 && left + i >= 0 && left + i < WV_PICTURE_WIDTH) {
            pixels[left + i] = (uint8_t)(nibble - 1 <= WV_BRIGHT_ORANGE ? nibble - 1 : WV_BLACK);
        }
    }
}

static void paint_row(void *context, unsigned row, uint64_t end_ticks, uint8_t *pixels) {
    const card_state *state = &((const wv_sprite_card *)context)->state;
    bool written = get_number(state->sampled_until, sizeof state->sampled_until) == end_ticks;
    const card_slot *slots = written ? state->sampled : state->slots;

    const card_slot *back_to_front[SLOTS];
    size_t count = 0;
    for (const card_slot *slot = slots; slot < slots + SLOTS; slot++) {
        int sprite_row = (int)row - in_pixels(slot->y, Y_UNITS);
        if ((slot->control & CONTROL_ENABLE) && sprite_row >= 0 && sprite_row < SIDE) {
            size_t place = count++;
            for (; place > 0 && depth(back_to_front[place - 1]) > depth(slot); place--) {
                back_to_front[place] = back_to_front[place - 1];
            }
            back_to_front[place] = slot;
        }
    }
    for (size_t i = 0; i < count; i++) {
        paint_slot(state, back_to_front[i], (int)row, pixels);
    }
}

// Life cycle

static void save_state(void *context, uint8_t *bytes) {
    memcpy(bytes, &((const wv_sprite_card *)context)->state, sizeof(card_state));
}

static void restore_state(void *context, const uint8_t *bytes) {
    memcpy(&((wv_sprite_card *)context)->state, bytes, sizeof(card_state));
}

wv_status wv_sprite_card_create(wv_machine *machine, wv_sprite_card **card) {
    *card = NULL;
    wv_sprite_card *made = calloc(1, sizeof *made);
    if (!made) {
        return WV_ERROR_MEMORY;
    }
    made->machine = machine;
    made->device = (wv_device){
        .name = WV_SPRITE_CARD_NAME,
        .context = made,
        .first_address = CARD_Y,
        .last_address = CARD_DATA,
        .reset = reset_card,
        .read = read_register,
        .peek = peek_register,
        .write = write_register,
        .overlay = paint_row,
        .state_size = sizeof(card_state),
        .save = save_state,
        .restore = restore_state,
    };
    wv_status attached = wv_attach_device(machine, &made->device);
    if (attached != WV_OK) {
        free(made);
        return attached;
    }
    reset_card(made, machine);
    *card = made;
    return WV_OK;
}

void wv_sprite_card_destroy(wv_sprite_card *card) {
    if (card) {
        wv_detach_device(card->machine, &card->device);
        free(card);
    }
}
