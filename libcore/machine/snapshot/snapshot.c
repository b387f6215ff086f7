// The wrapping of a snapshot: header, devices and checksum.
#include "machine/snapshot/snapshot.h"
#include "machine/machine.h"
#include "support/error.h"

#include <string.h>

static const uint8_t magic[8] = {0x89, 'W', 'Y', 'V', 'E', 'R', 'N', '\n'};

enum { VERSION = 2 };

typedef struct header {
    unsigned version, scope, device_count;
} header;

static void code_header(wv_codec *codec, header *h) {
    codec->at = sizeof magic;
    h->version = (unsigned)wv_code_number(codec, h->version, 2, UINT16_MAX);
    h->scope = (unsigned)wv_code_number(codec, h->scope, 1, WV_SNAPSHOT_NO_FRAMES);
    h->device_count = (unsigned)wv_code_number(codec, h->device_count, 1, WV_MAX_DEVICES);
}

// All but the devices' contents.
static void code_body(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope) {
    code_header(codec, &(header){codec->version, scope, m->devices.count});
    for (unsigned i = 0; i < m->devices.count; i++) {
        wv_code_device(codec, &m->devices.slots[i]);
    }
    wv_code_machine(codec, m, scope);
}

static void code_contents(wv_codec *codec, const wv_devices *devices, wv_snapshot_scope scope) {
    for (unsigned i = 0; i < devices->count; i++) {
        wv_code_device_contents(codec, devices->slots[i].device, scope);
    }
}

size_t wv_snapshot_size(const wv_machine *m, wv_snapshot_scope scope) {
    wv_codec codec = {.pass = WV_PASS_MEASURE, .version = VERSION};
    code_body(&codec, (wv_machine *)m, scope);
    code_contents(&codec, &m->devices, scope);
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
    wv_codec codec = {.pass = WV_PASS_SAVE, .out = bytes, .version = VERSION};
    memcpy(bytes, magic, sizeof magic);
    code_body(&codec, m, scope);
    code_contents(&codec, &m->devices, scope);
    wv_append_checksum(bytes, codec.at);
    return WV_OK;
}

bool wv_is_snapshot(const uint8_t *bytes, size_t size) {
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

typedef struct contents {
    header header;
    wv_device_header devices[WV_MAX_DEVICES];
} contents;

// False if they are cut short or out of range.
static bool read_contents(const uint8_t *bytes, size_t size, contents *found) {
    *found = (contents){0};
    wv_codec codec = {.pass = WV_PASS_LOAD, .in = bytes, .size = size};
    code_header(&codec, &found->header);
    wv_codec requests = {.pass = WV_PASS_MEASURE, .version = found->header.version};
    wv_code_device_requests(&requests, &(wv_device_slot){.device = &(wv_device){0}});
    for (unsigned i = 0; i < found->header.device_count && !codec.is_out_of_range; i++) {
        wv_code_device_header(&codec, &found->devices[i]);
        wv_code_skip(&codec, requests.at + found->devices[i].state_size);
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
        const wv_device_header *saved = &found->devices[i];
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

// Everything is checked first, and only a device's contents can fail after that.
static wv_status load(wv_machine *m, wv_codec codec, wv_snapshot_scope scope, wv_error *error) {
    wv_codec check = codec;
    check.pass = WV_PASS_CHECK;
    code_body(&check, m, scope);
    wv_codec tail = check;
    code_contents(&check, &m->devices, scope);
    if (check.is_out_of_range || check.at != check.size) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the snapshot is damaged: a value or its length is out of range");
    }
    if (check.is_out_of_memory) {
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    tail.pass = codec.pass = WV_PASS_LOAD;
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        wv_status status = wv_code_device_contents(&tail, device, scope);
        if (status != WV_OK) {
            return wv_fail(error, status, 0, "the device \"%s\" cannot take its saved contents: %s",
                           device->name, wv_status_text(status));
        }
    }
    wv_target_will_move(&m->target);
    code_body(&codec, m, scope);
    wv_target_moved(&m->target, WV_MOVE_RESTORE);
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
    wv_codec codec = {
        .in = bytes, .size = size - WV_CHECKSUM_SIZE, .version = found.header.version};
    return load(m, codec, (wv_snapshot_scope)found.header.scope, error);
}
