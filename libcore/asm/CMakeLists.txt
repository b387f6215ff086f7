wyvern_core_part(asm
    addressing.c ambiguity.c arguments.c assemble.c branches.c compounds.c conditionals.c data.c
    diagnostics.c direct_page.c equates.c expression.c instructions.c listing.c literals.c macros.c
    memory.c names.c operand.c operations.c output.c passes.c placement.c pragmas.c readings.c
    references.c sections.c source.c statement.c strings.c structs.c symbols.c)
