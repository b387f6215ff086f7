// The sprite card: eight hardware sprites and a raster interrupt, in the cartridge port.
// No such card was ever made. It is wyvern's invention, and docs/sprite-card.md is its data sheet.
#ifndef WYVERN_SPRITE_CARD_H
#define WYVERN_SPRITE_CARD_H

#include <wyvern/machine.h>

// Its device's name, for wv_snapshot_has_device.
#define WV_SPRITE_CARD_NAME "sprite card"

typedef struct wv_sprite_card wv_sprite_card;

// Makes a card, with every slot off, and attaches it to `machine`. Attach it before restoring a
// snapshot that has one. The caller owns the card. Fails with WV_ERROR_MEMORY, or as
// wv_attach_device does.
WV_API wv_status wv_sprite_card_create(wv_machine *machine, wv_sprite_card **card);

// Detaches and frees the card, so call it before wv_machine_destroy. Accepts NULL.
WV_API void wv_sprite_card_destroy(wv_sprite_card *card);

#endif
