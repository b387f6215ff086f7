; Where everything lies in the Dragon's ROM.

LETTERS_ROW     equ     2               ; the key row that starts with @
FIELD_CYCLES    equ     17784

                skip_to $8006
rom_poll_key_8006
                jmp     rom_poll_key
                skip_to $800C
rom_show_character_800C
                jmp     rom_show_character
                skip_to $8012
rom_read_joysticks_8012
                jmp     rom_read_joysticks

                skip_to $8033
                include "keyboard.inc"
                include "text.inc"
                include "analogue.inc"
                assert  *<=$82E1

                skip_to $90E5
rom_print_string_90E5
                jmp     rom_print_string
                skip_to $957A
rom_print_number_957A
                jmp     rom_print_number
                skip_to $978E
                include "random.inc"
                skip_to $9D3D
                include "irq.inc"

; The four tape vectors lead to BASIC's addresses, so that a stop names those.
                skip_to $A000
                fdb     rom_poll_key,rom_print_character,$8021,$B93E,$B999,rom_read_joysticks,$801B

                skip_to $B3B4
rom_reset_entry
                jmp     rom_reset
                skip_to $B4BC
                fcc     "DRAGON"        ; programs tell the two machines apart by this

                skip_to $B54A
rom_print_character_B54A
                jmp     rom_print_character
                skip_to $BA77
rom_clear_screen_BA77
                jmp     rom_clear_screen
                skip_to $BAA0
rom_tone_BAA0
                jmp     rom_tone
                skip_to $BBE5
rom_poll_key_BBE5
                jmp     rom_poll_key
                skip_to $BCAB
rom_show_character_BCAB
                jmp     rom_show_character
                skip_to $BD52
rom_read_joysticks_BD52
                jmp     rom_read_joysticks

; BASIC has nothing from here on. A CoCo program that is run here by mistake may call $BF1F.
                skip_to $BE7F
                include "reset.inc"
                skip_to $BF49
                include "start.inc"
