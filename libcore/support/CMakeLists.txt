wyvern_core_part(support buffer.c error.c lines.c)
