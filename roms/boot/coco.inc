; Where everything lies in the CoCo's ROM, in order of address.
; A 64K program may overwrite the first half and still call the second, as BASIC allows.

LETTERS_ROW     equ     0               ; the key row that starts with @
BLINK_COUNT     equ     $94
CASE_FLAG       equ     $011A           ; 0 for lower case
USR_VECTORS     equ     $013E
RESET_ENTRY     equ     $A027
WARM_ENTRY      equ     $80C0
IRQ_ENTRY       equ     $894C
FIRQ_ENTRY      equ     $A0F6
FC_ENTRY        equ     $B44A
CLASSIFY_ENTRY  equ     $AA1A

                fcc     "EX"            ; the sign of Extended BASIC
                skip_to $80C0
rom_warm_start_80C0
                nop                     ; a reset goes only to a NOP
                jmp     rom_warm_start
                entry   8273,rom_output_hook
                entry   8286,rom_empty_hook
                entry   829C,rom_empty_hook
                entry   82B9,rom_empty_hook
                entry   8304,rom_empty_hook
                entry   8378,rom_cosine
                entry   8381,rom_tangent
                entry   83B0,rom_arctangent
                entry   8446,rom_logarithm
                entry   8480,rom_square_root
                entry   84F2,rom_exponential
                entry   8524,rom_truncate
                entry   87E5,rom_empty_hook
                entry   8846,rom_empty_hook
                entry   88F0,rom_empty_hook
                entry   894C,rom_irq
                entry   8CC6,rom_read_ascii
                entry   8CF1,rom_empty_hook
                entry   8E90,rom_empty_hook
                entry   95AC,rom_show_text

                skip_to $9700
                include "float_text.inc"
                include "float_functions.inc"
                include "float_constants.inc"


; The vectors: keys, output, three for the tape, joysticks, and the tape's leader.
                skip_to $A000
                fdb     $A1CB,$A282,$A77C,$A70B,$A7F4,$A9DE,$A7D8

                entry   A027,rom_reset
                entry   A0E2,rom_warm_start
                entry   A0F6,rom_firq
                entry   A171,rom_read_ascii
                entry   A176,rom_read_device
                entry   A199,rom_blink
                entry   A1B1,rom_read_key
                entry   A1C1,rom_poll_key
                entry   A1CB,rom_poll_key
                entry   A282,rom_print_character
                entry   A30A,rom_show_character
                entry   A390,rom_read_line
                entry   A426,rom_close_all
                entry   A42D,rom_close

                entry   A511,rom_load_tape_code
                include "tape.inc"
                entry   A681,rom_find_tape_file
                entry   A701,rom_read_lone_block
                entry   A70B,rom_read_block
                entry   A749,rom_read_tape_byte
                entry   A755,rom_read_tape_bit
                entry   A77C,rom_start_tape

                entry   A7CA,rom_motor_on
                entry   A7D8,rom_write_leader
                entry   A7E5,rom_write_lone_block
                entry_pair A7E9,rom_motor_off,A7EB,rom_stop_motor
                entry   A7F4,rom_write_block
                entry   A82A,rom_send_tape_byte
                entry   A91C,rom_colour_screen
                entry_pair A928,rom_clear_screen,A92A,rom_fill_screen
                entry   A951,rom_tone
                entry_pair A974,rom_sound_off,A976,rom_sound_on
                entry   A9A2,rom_select_source
                entry   A9DE,rom_read_joysticks
                entry   AA1A,rom_classify

                skip_to $AA29
                include "text.inc"
                include "random.inc"

                entry   AC46,rom_raise_error
                entry   AC73,rom_quit
                entry   ADFB,rom_read_saved_key

                skip_to $AE00
                include "reset.inc"
                include "variables.inc"
                include "start.inc"
                include "irq.inc"
                include "stops.inc"
                include "keyboard.inc"
                include "input.inc"

                skip_to $B3DF
                fcb     $90,$80,0,0,0   ; -32768, which CMOC reads
                entry   B3ED,rom_to_integer
                entry   B44A,rom_raise_fc
                skip_to $B4F3
rom_from_byte_B4F3
                clra
                entry   B4F4,rom_from_integer

                skip_to $B500
                include "float.inc"
                include "float_whole.inc"
                include "sound.inc"

                entry   B958,rom_print_new_line
                entry   B99C,rom_print_string
                entry   B9AC,rom_print_space
                entry   B9B9,rom_subtract
                entry   B9BC,rom_subtract_arg
                entry   B9C2,rom_add
                entry   B9C5,rom_add_arg
                entry   BA18,rom_normalise_signed
                entry   BA1C,rom_normalise
                entry_pair BACA,rom_multiply,BACC,rom_multiply_arg
                entry   BB2F,rom_load_arg
                entry_pair BB8F,rom_divide,BB91,rom_divide_arg
                entry   BC14,rom_load_fac
                entry   BC35,rom_store_fac
                entry   BC6D,rom_sign
                entry   BC96,rom_compare
                entry   BCEE,rom_floor
                entry   BD12,rom_parse
                entry   BDCC,rom_print_number
                entry   BDD9,rom_format
                entry   BDE6,rom_format_digits
                entry   BF1F,rom_random
                entry   BF3B,rom_random_fraction
                entry   BF78,rom_sine
