wyvern_art(stage_font.art)
