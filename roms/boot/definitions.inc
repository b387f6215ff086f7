; The hardware, and the variables that programs expect to find where BASIC keeps them.

PIA0_DA         equ     $FF00           ; key rows, fire buttons and the comparator
PIA0_CRA        equ     $FF01
PIA0_DB         equ     $FF02           ; key columns; a read clears the field interrupt
PIA0_CRB        equ     $FF03
PIA1_DA         equ     $FF20           ; the DAC
PIA1_CRA        equ     $FF21
PIA1_DB         equ     $FF22           ; the VDG's mode
PIA1_CRB        equ     $FF23
SAM             equ     $FFC0
SAM_END         equ     $FFE0
SAM_SET_F1      equ     $FFC9           ; display at $0400
SAM_SET_M1      equ     $FFDD           ; 32K or 64K of RAM

C1_ENABLE       equ     $01             ; bits of a PIA's control register
C1_RISING       equ     $02
C2_HIGH         equ     $08
PIA_READY       equ     $34             ; data register chosen, C2 low
SERIAL_IDLE     equ     $02             ; bit 1 beside the DAC
IRQ_MASK        equ     $10
FIRQ_MASK       equ     $40

DEVICE          equ     $6F             ; 0 is the screen
WARM_FLAG       equ     $71
WARM_VECTOR     equ     $72
CURSOR          equ     $88
PITCH           equ     $8C
SWI3_VECTOR     equ     $0100           ; each vector is a JMP
SWI2_VECTOR     equ     $0103
SWI_VECTOR      equ     $0106
NMI_VECTOR      equ     $0109
IRQ_VECTOR      equ     $010C
FIRQ_VECTOR     equ     $010F
TIMER           equ     $0112
RANDOM          equ     $0116           ; 2 bytes, of which programs read the first
ALL_KEYS        equ     $0151           ; a pressed key is a 0 bit
COLUMN_KEYS     equ     $0152           ; 8 bytes
JOYSTICKS       equ     $015A           ; right X, right Y, left X, left Y
SCREEN          equ     $0400
SCREEN_END      equ     $0600
STACK           equ     $7F32
CARTRIDGE       equ     $C000

WARM_MARK       equ     $55
DISK_ROM_MARK   equ     $444B           ; "DK"
LINE_BYTES      equ     32
BLANK           equ     $60             ; a space, as the VDG's code
BACKSPACE       equ     $08
NEW_LINE        equ     $0D
NOP_OPCODE      equ     $12
JMP_OPCODE      equ     $7E
LOCK_UP_OPCODE  equ     $CD             ; as a vector too: $CDCD is outside RAM
