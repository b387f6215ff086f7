wyvern_core_part(devices sprite_card.c)
