# The opcode data is a part of its own, because the ROM build tools need it without the CPU.
wyvern_core_part(opcodes opcodes.c)
wyvern_core_part(cpu decode.c disassemble.c processor.c)
