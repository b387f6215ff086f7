// The devices' records in a snapshot, and their contents, which come last.
#include "machine/machine.h"
#include "machine/snapshot/snapshot.h"

#include <string.h>

void wv_code_device_header(wv_codec *codec, wv_device_header *header) {
    wv_code_bytes(codec, (uint8_t *)header->name, sizeof header->name, UINT8_MAX);
    header->name[sizeof header->name - 1] = '\0';
    header->state_size = (size_t)wv_code_number(codec, header->state_size, 4, WV_MAX_DEVICE_STATE);
}

static void code_page(wv_codec *codec, const wv_device *device, wv_device_page *page) {
    bool has_memory = device->memory_size >= WV_DEVICE_PAGE_SIZE;
    WV_CODE(wv_device_mapping, page->mapping, 1, has_memory ? WV_DEVICE_RAM : WV_DEVICE_UNMAPPED);
    WV_CODE(uint32_t, page->offset, 4, has_memory ? device->memory_size - WV_DEVICE_PAGE_SIZE : 0);
}

// A device in version 1 could ask for interrupts only.
void wv_code_device_requests(wv_codec *codec, wv_device_slot *slot) {
    if (codec->pass == WV_PASS_LOAD) {
        *slot = wv_idle_slot(slot->device);
    }
    for (unsigned line = 0; line < WV_LINE_COUNT; line++) {
        WV_CODE_TIME(slot->requests[line]);
    }
    if (codec->version >= 2) {
        WV_CODE_TIME(slot->cart_high_from);
        WV_CODE_TIME(slot->timer);
        WV_CODE_FLAG(slot->halts);
        for (unsigned page = 0; page < WV_DEVICE_PAGES; page++) {
            code_page(codec, slot->device, &slot->pages[page]);
        }
    }
}

void wv_code_device(wv_codec *codec, wv_device_slot *slot) {
    const wv_device *device = slot->device;
    wv_device_header header = {.state_size = device->state_size};
    memcpy(header.name, device->name, strlen(device->name));
    wv_code_device_header(codec, &header);
    wv_code_device_requests(codec, slot);
    if (codec->pass == WV_PASS_SAVE) {
        memset(codec->out + codec->at, 0, device->state_size);
        if (device->save != NULL) {
            device->save(device->context, codec->out + codec->at);
        }
    } else if (codec->pass == WV_PASS_LOAD && device->restore != NULL) {
        device->restore(device->context, codec->in + codec->at);
    }
    wv_code_skip(codec, device->state_size);
}

size_t wv_device_contents_size(const wv_device *device, wv_snapshot_scope scope) {
    return device->contents_size != NULL ? device->contents_size(device->context, scope) : 0;
}

wv_status wv_code_device_contents(wv_codec *codec, const wv_device *device,
                                  wv_snapshot_scope scope) {
    if (codec->version < 2) {
        return WV_OK;
    }
    size_t size = wv_code_size(codec, wv_device_contents_size(device, scope),
                               device->contents_size != NULL ? WV_MAX_DEVICE_CONTENTS : 0);
    size_t at = codec->at;
    wv_code_skip(codec, size);
    if (codec->pass == WV_PASS_SAVE && size > 0) {
        memset(codec->out + at, 0, size);
        device->save_contents(device->context, scope, codec->out + at);
    } else if (codec->pass == WV_PASS_LOAD && device->restore_contents != NULL) {
        return device->restore_contents(device->context, scope, codec->in + at, size);
    }
    return WV_OK;
}
