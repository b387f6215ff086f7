#include "session/devices.h"

#include "cli/messages.h"

#include <wyvern/snapshot.h>

void devices_attach(devices *self, wv_machine *machine, const uint8_t *snapshot, size_t size) {
    if (self->card == NULL && wv_snapshot_has_device(snapshot, size, WV_SPRITE_CARD_NAME)) {
        check_memory(wv_sprite_card_create(machine, &self->card));
    }
    if (self->drive == NULL && wv_snapshot_has_device(snapshot, size, WV_DISK_DRIVE_NAME)) {
        check_memory(wv_disk_drive_create(machine, NULL, &self->drive));
    }
    if (self->deck == NULL && wv_snapshot_has_device(snapshot, size, WV_TAPE_DECK_NAME)) {
        check_memory(wv_tape_deck_create(machine, NULL, &self->deck));
    }
}

void devices_destroy(devices *self) {
    wv_sprite_card_destroy(self->card);
    wv_disk_drive_destroy(self->drive);
    wv_tape_deck_destroy(self->deck);
    *self = (devices){0};
}
