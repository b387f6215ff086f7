wyvern_core_part(opcodes opcodes.c)
