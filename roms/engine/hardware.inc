; Addresses and bits of the Dragon's and the CoCo's chips.

PIA0_A          equ     $FF00   ; key rows, fire buttons, joystick comparator
PIA0_A_CONTROL  equ     $FF01   ; line sync; C2 is the low bit of the analogue select
PIA0_B          equ     $FF02   ; key columns; a read clears the field sync flag
PIA0_B_CONTROL  equ     $FF03   ; field sync; C2 is the high bit of the analogue select
PIA1_A          equ     $FF20   ; the DAC, in bits 7-2
PIA1_A_CONTROL  equ     $FF21
PIA1_B          equ     $FF22   ; the VDG's mode, in bits 7-3
PIA1_B_CONTROL  equ     $FF23   ; cartridge interrupt; C2 lets sound through

; A control register is PIA_PLAIN plus any of the three after it.
PIA_PLAIN       equ     $34
PIA_INTERRUPT   equ     $01
PIA_RISING      equ     $02
PIA_C2_HIGH     equ     $08

; A write to a bit's address clears it, and one to the next address sets it.
SAM_V0          equ     $FFC0
SAM_V1          equ     $FFC2
SAM_V2          equ     $FFC4
SAM_F0          equ     $FFC6   ; F0-F6 are the screen's address over 512
SAM_R0          equ     $FFD6
SAM_R1          equ     $FFD8

VDG_CG3         equ     $C0     ; 128x96 in green, yellow, blue and red
ENGINE_CG6      equ     $E0     ; 128x192 in the same
ENGINE_RG6      equ     $F0     ; 256x192 in black and green
VDG_CSS         equ     $08     ; the other set of colours

CARTRIDGE       equ     $C000
CARTRIDGE_END   equ     $FF00
IRQ_JUMP        equ     $010C   ; the system ROM's vectors lead to a JMP here
FIRQ_JUMP       equ     $010F

CC_CARRY        equ     $01
CC_ZERO         equ     $04
CC_IRQ          equ     $10
CC_FIRQ         equ     $40
