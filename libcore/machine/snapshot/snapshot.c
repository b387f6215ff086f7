// The wrapping of a snapshot: header, devices and checksum.
#include "machine/snapshot/snapshot.h"
#include "machine/machine.h"
#include "support/error.h"

#include <string.h>

static const uint8_t magic[8] = {0x89, 'W', 'Y', 'V', 'E', 'R', 'N', '\n'};

enum {
    VERSION = 1,
    HEADER_SIZE = sizeof magic + 4,
    DEVICE_HEADER_SIZE = WV_DEVICE_NAME_SIZE + 4,
    DEVICE_REQUESTS_SIZE = WV_LINE_COUNT * 8,
};

typedef struct header {
    unsigned version, scope, device_count;
} header;

static void code_header(wv_codec *codec, header *h) {
    codec->at = sizeof magic;
    h->version = (unsigned)wv_code_number(codec, h->version, 2, UINT16_MAX);
    h->scope = (unsigned)wv_code_number(codec, h->scope, 1, WV_SNAPSHOT_NO_FRAMES);
    h->device_count = (unsigned)wv_code_number(codec, h->device_count, 1, WV_MAX_DEVICES);
}

typedef struct device_header {
    char name[WV_DEVICE_NAME_SIZE];
    size_t state_size;
} device_header;

static void code_device_header(wv_codec *codec, device_header *h) {
    wv_code_bytes(codec, (uint8_t *)h->name, sizeof h->name, UINT8_MAX);
    h->name[sizeof h->name - 1] = '\0';
    h->state_size = (size_t)wv_code_number(codec, h->state_size, 4, WV_MAX_DEVICE_STATE);
}

static void code_device(wv_codec *codec, wv_device_slot *slot) {
    const wv_device *device = slot->device;
    device_header h = {.state_size = device->state_size};
    memcpy(h.name, device->name, strlen(device->name));
    code_device_header(codec, &h);
    for (unsigned line = 0; line < WV_LINE_COUNT; line++) {
        uint64_t request = wv_code_number(codec, slot->requests[line], 8, UINT64_MAX);
        if (codec->pass == WV_PASS_LOAD) {
            slot->requests[line] = request;
        }
    }
    if (codec->pass == WV_PASS_SAVE) {
        memset(codec->out + codec->at, 0, device->state_size);
        if (device->save != NULL) {
            device->save(device->context, codec->out + codec->at);
        }
    } else if (codec->pass == WV_PASS_LOAD && device->restore != NULL) {
        device->restore(device->context, codec->in + codec->at);
    }
    codec->at += device->state_size;
}

static void code_snapshot(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope) {
    code_header(codec, &(header){VERSION, scope, m->devices.count});
    for (unsigned i = 0; i < m->devices.count; i++) {
        code_device(codec, &m->devices.slots[i]);
    }
    wv_code_machine(codec, m, scope);
}

size_t wv_snapshot_size(const wv_machine *m, wv_snapshot_scope scope) {
    wv_codec codec = {.pass = WV_PASS_MEASURE};
    code_snapshot(&codec, (wv_machine *)m, scope);
    return codec.at + WV_CHECKSUM_SIZE;
}

wv_status wv_snapshot_save(wv_machine *m, wv_snapshot_scope scope, uint8_t *bytes,
                           size_t capacity) {
    if ((unsigned)scope > WV_SNAPSHOT_NO_FRAMES || capacity < wv_snapshot_size(m, scope)) {
        return WV_ERROR_ARGUMENT;
    }

    // Whatever lags is brought up to date, so that equal machines give equal bytes.
    wv_video_settle(m);
    if (m->sound.rate != 0) {
        wv_sound_update(m);
    }
    wv_codec codec = {.pass = WV_PASS_SAVE, .out = bytes};
    memcpy(bytes, magic, sizeof magic);
    code_snapshot(&codec, m, scope);
    wv_append_checksum(bytes, codec.at);
    return WV_OK;
}

bool wv_is_snapshot(const uint8_t *bytes, size_t size) {
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

typedef struct contents {
    header header;
    device_header devices[WV_MAX_DEVICES];
} contents;

// False if they are cut short or out of range.
static bool read_contents(const uint8_t *bytes, size_t size, contents *found) {
    *found = (contents){0};
    if (size < HEADER_SIZE + WV_CHECKSUM_SIZE) {
        return false;
    }
    wv_codec codec = {.pass = WV_PASS_LOAD, .in = bytes};
    code_header(&codec, &found->header);
    for (unsigned i = 0; i < found->header.device_count && !codec.is_out_of_range; i++) {
        if (codec.at + DEVICE_HEADER_SIZE > size) {
            return false;
        }
        code_device_header(&codec, &found->devices[i]);
        codec.at += DEVICE_REQUESTS_SIZE + found->devices[i].state_size;
    }
    return !codec.is_out_of_range;
}

bool wv_snapshot_has_device(const uint8_t *bytes, size_t size, const char *name) {
    contents found;
    if (!wv_is_snapshot(bytes, size) || !read_contents(bytes, size, &found)) {
        return false;
    }
    for (unsigned i = 0; i < found.header.device_count; i++) {
        if (strcmp(found.devices[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static wv_status check_devices(const wv_devices *attached, const contents *found, wv_error *error) {
    for (unsigned i = 0; i < found->header.device_count; i++) {
        const device_header *saved = &found->devices[i];
        if (i >= attached->count || strcmp(saved->name, attached->slots[i].device->name) != 0 ||
            saved->state_size != attached->slots[i].device->state_size) {
            return wv_fail(error, WV_ERROR_INPUT, 0, "the snapshot needs the device \"%s\"",
                           saved->name);
        }
    }
    if (attached->count > found->header.device_count) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the snapshot was made without the device \"%s\"",
                       attached->slots[found->header.device_count].device->name);
    }
    return WV_OK;
}

wv_status wv_snapshot_restore(wv_machine *m, const uint8_t *bytes, size_t size, wv_error *error) {
    if (!wv_is_snapshot(bytes, size)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "this is not a wyvern snapshot");
    }
    contents found;
    bool is_readable = read_contents(bytes, size, &found);
    if (found.header.version > VERSION) {
        return wv_fail(
            error, WV_ERROR_INPUT, 0,
            "the snapshot has format version %u, which needs a newer wyvern; this one reads %d",
            found.header.version, VERSION);
    }
    if (!is_readable || found.header.version == 0 || !wv_checksum_matches(bytes, size)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the snapshot is damaged or cut short");
    }
    wv_status status = check_devices(&m->devices, &found, error);
    if (status != WV_OK) {
        return status;
    }

    wv_snapshot_scope scope = (wv_snapshot_scope)found.header.scope;
    if (size != wv_snapshot_size(m, scope)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the snapshot is damaged: its length is wrong");
    }
    wv_codec check = {.pass = WV_PASS_CHECK, .in = bytes};
    code_snapshot(&check, m, scope);
    if (check.is_out_of_range) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the snapshot is damaged: a value is out of range");
    }
    wv_target_will_move(&m->target);
    code_snapshot(&(wv_codec){.pass = WV_PASS_LOAD, .in = bytes}, m, scope);
    wv_target_moved(&m->target, WV_MOVE_RESTORE);
    return WV_OK;
}
