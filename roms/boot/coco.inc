; Where everything lies in the CoCo's ROM.

LETTERS_ROW     equ     0               ; the key row that starts with @
FIELD_CYCLES    equ     14934

                skip_to $80DE
                include "start.inc"
                skip_to $8183
                include "analogue.inc"
                assert  *<=$8273
                skip_to $894C
                include "irq.inc"

; The four tape vectors lead to BASIC's addresses, so that a stop names those.
                skip_to $A000
                fdb     rom_poll_key,rom_print_character,$A77C,$A70B,$A7F4,rom_read_joysticks,$A7D8

                skip_to $A027
rom_reset_entry
                include "reset.inc"
                assert  *<=$A0E2        ; programs may quit through BASIC's warm start there

                skip_to $A1C1
rom_poll_key_A1C1
                jmp     rom_poll_key
                skip_to $A282
rom_print_character_A282
                jmp     rom_print_character
                skip_to $A30A
rom_show_character_A30A
                jmp     rom_show_character
                skip_to $A928
rom_clear_screen_A928
                jmp     rom_clear_screen
                skip_to $A951
rom_tone_A951
                jmp     rom_tone
                skip_to $A9DE
rom_read_joysticks_A9DE
                jmp     rom_read_joysticks

                skip_to $AA29
                include "keyboard.inc"
                include "text.inc"
                assert  *<=$ABF9

                skip_to $B99C
rom_print_string_B99C
                jmp     rom_print_string
                skip_to $BDCC
rom_print_number_BDCC
                jmp     rom_print_number
