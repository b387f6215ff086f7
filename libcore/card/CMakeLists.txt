wyvern_core_part(card sprite_card.c)
