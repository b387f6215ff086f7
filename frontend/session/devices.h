// The devices that the program may attach to a machine.
#ifndef FRONTEND_SESSION_DEVICES_H
#define FRONTEND_SESSION_DEVICES_H

#include <wyvern/drives.h>
#include <wyvern/sprite_card.h>

// Each may be NULL.
typedef struct devices {
    wv_sprite_card *card;
    wv_disk_drive *drive;
    wv_tape_deck *deck;
} devices;

// Adds those that a snapshot needs.
void devices_attach(devices *self, wv_machine *machine, const uint8_t *snapshot, size_t size);

// Before the machine is destroyed.
void devices_destroy(devices *self);

#endif
