; Where everything lies in the Dragon's ROM, in order of address.

LETTERS_ROW     equ     2               ; the key row that starts with @
BLINK_COUNT     equ     $8F
CASE_FLAG       equ     $0149           ; 0 for lower case
USR_VECTORS     equ     $0134
RESET_ENTRY     equ     $B3B4
WARM_ENTRY      equ     $B44F
IRQ_ENTRY       equ     $9D3D
FIRQ_ENTRY      equ     $B469
FC_ENTRY        equ     $8B8D
CLASSIFY_ENTRY  equ     $BB26

                entry   8000,rom_set_up_chips
                entry   8006,rom_poll_key
                entry   8009,rom_blink
                entry   800C,rom_show_character
                entry   8012,rom_read_joysticks
                entry   8015,rom_motor_on
                entry   8018,rom_motor_off
                entry   801B,rom_write_leader
                entry   801E,rom_send_tape_byte
                entry   8021,rom_start_tape
                entry   8024,rom_read_tape_byte
                entry   8027,rom_read_tape_bit

                skip_to $8033
                include "keyboard.inc"
                include "input.inc"
                include "text.inc"

                entry   8344,rom_raise_error
                entry   8371,rom_quit
                entry   852B,rom_read_saved_key

                skip_to $8600
                include "float.inc"
                include "float_whole.inc"
                include "random.inc"

                skip_to $8B1C
                fcb     $90,$80,0,0,0   ; -32768, which CMOC reads
                entry   8B2D,rom_to_integer
                entry   8B8D,rom_raise_fc
                skip_to $8C36
rom_from_byte_8C36
                clra
                entry   8C37,rom_from_integer

                skip_to $8D00
                include "float_functions.inc"
                include "float_constants.inc"

                entry   90A1,rom_print_new_line
                entry   90E5,rom_print_string
                entry   90F5,rom_print_space
                entry   9102,rom_subtract
                entry   9105,rom_subtract_arg
                entry   910B,rom_add
                entry   910E,rom_add_arg
                entry   9161,rom_normalise_signed
                entry   9165,rom_normalise
                entry   923C,rom_logarithm
                entry_pair 9273,rom_multiply,9275,rom_multiply_arg
                entry   92DA,rom_load_arg
                entry_pair 933A,rom_divide,933C,rom_divide_arg
                entry   93BF,rom_load_fac
                entry   93E0,rom_store_fac
                entry   9418,rom_sign
                entry   9441,rom_compare
                entry   9499,rom_floor
                entry   94BD,rom_parse
                entry   957A,rom_print_number
                entry   9587,rom_format
                entry   9594,rom_format_digits
                entry   9697,rom_square_root
                entry   9713,rom_exponential
                entry   9772,rom_random
                entry   978E,rom_random_fraction
                entry   97CB,rom_cosine
                entry   97D1,rom_sine
                entry   9816,rom_tangent
                entry   9877,rom_arctangent
                entry   9956,rom_truncate
                entry   9D3D,rom_irq

; The vectors: keys, output, three for the tape, joysticks, and the tape's leader.
                skip_to $A000
                fdb     $8006,$B54A,$8021,$B93E,$B999,$8012,$801B

                entry   A0EA,rom_read_ascii
                entry   A93A,rom_show_text

                skip_to $AA00
                include "reset.inc"
                include "variables.inc"
                include "start.inc"
                include "irq.inc"
                include "stops.inc"
                include "sound.inc"
                include "tape.inc"
                include "float_text.inc"

                entry   B3B4,rom_reset
                skip_to $B44F
rom_warm_start_B44F
                nop                     ; a reset goes only to a NOP
                jmp     rom_warm_start
                entry   B469,rom_firq
                skip_to $B4B3
                fcc     "(C"            ; programs tell the machines apart by these
                skip_to $B4BC
                fcc     "DRAGON"
                entry   B505,rom_read_ascii
                entry   B50A,rom_read_device
                entry   B538,rom_read_key
                entry   B54A,rom_print_character
                entry   B5C6,rom_read_line
                entry   B65C,rom_close_all
                entry   B663,rom_close
                entry   B748,rom_load_tape_code
                entry   B8B3,rom_find_tape_file
                entry   B933,rom_read_lone_block
                entry   B93E,rom_read_block
                entry   B991,rom_write_lone_block
                entry   B999,rom_write_block
                entry_pair BA77,rom_clear_screen,BA79,rom_fill_screen
                entry   BAA0,rom_tone
                entry_pair BAC3,rom_sound_off,BAC5,rom_sound_on
                entry   BB26,rom_classify
                entry   BBB5,rom_blink
                entry   BBE5,rom_poll_key
                entry   BCAB,rom_show_character
                entry   BD41,rom_select_source
                entry   BD52,rom_read_joysticks
                entry   BDA5,rom_read_tape_bit
                entry   BDAD,rom_read_tape_byte
                entry   BDCF,rom_motor_on
                entry   BDDC,rom_motor_off
                entry   BDE7,rom_start_tape
                entry   BE12,rom_send_tape_byte
                entry   BE68,rom_write_leader
                ifdef   DRAGON64
                skip_to $BF9C
                fcc     "64"
                endc
