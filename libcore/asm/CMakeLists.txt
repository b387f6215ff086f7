wyvern_core_part(asm
    addressing.c arguments.c assemble.c compounds.c conditionals.c data.c diagnostics.c
    equates.c expression.c instructions.c listing.c literals.c macros.c memory.c names.c operand.c
    operations.c output.c placement.c pragmas.c sections.c source.c statement.c structs.c
    symbols.c)
