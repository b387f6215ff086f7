wyvern_core_part(devices
    disk/controller.c disk/drive.c disk/track.c tape/deck.c loading.c sprite_card.c)
