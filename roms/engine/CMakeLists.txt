wyvern_rom(engine SOURCE engine.asm DESCRIPTION "The sprite engine, for a program in RAM to call")
