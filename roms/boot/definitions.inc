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
SAM_DISPLAY_END equ     $FFD4           ; the mode and address come first
SAM_SET_F1      equ     $FFC9           ; display at $0400
SAM_SET_M1      equ     $FFDD           ; 32K or 64K of RAM

C1_ENABLE       equ     $01             ; bits of a PIA's control register
C1_RISING       equ     $02
C2_HIGH         equ     $08
PIA_READY       equ     $34             ; data register chosen, C2 low
CARTRIDGE_ON    equ     PIA_READY|C1_RISING|C1_ENABLE
SERIAL_IDLE     equ     $02             ; bit 1 beside the DAC
IRQ_MASK        equ     $10
FIRQ_MASK       equ     $40

DELIMITERS      equ     $01             ; 2 bytes; BASIC leaves double quotes there
VALUE_TYPE      equ     $06             ; 0 for a number
DEVICE          equ     $6F             ; 0 is the screen and keyboard
END_OF_FILE     equ     $70
WARM_FLAG       equ     $71
WARM_VECTOR     equ     $72
SAVED_KEY       equ     $87
CURSOR          equ     $88
PITCH           equ     $8C
COUNTDOWN       equ     $8D             ; 2 bytes; the field interrupt takes it down to 0
NEXT_CHARACTER  equ     $9F             ; code that steps TEXT_POINTER, and goes on into
THIS_CHARACTER  equ     $A5             ; code that reads the character there
TEXT_POINTER    equ     $A6
SWI3_VECTOR     equ     $0100           ; each vector is a JMP
SWI2_VECTOR     equ     $0103
SWI_VECTOR      equ     $0106
NMI_VECTOR      equ     $0109
IRQ_VECTOR      equ     $010C
FIRQ_VECTOR     equ     $010F
TIMER           equ     $0112
RANDOM          equ     $0116           ; 4 bytes
ALL_KEYS        equ     $0151           ; on the Dragon only
COLUMN_KEYS     equ     $0152           ; 8 bytes; a pressed key is a 0 bit
JOYSTICKS       equ     $015A           ; right X, right Y, left X, left Y
HOOKS           equ     $015E           ; each is 3 bytes: RTS, or a JMP
OUTPUT_HOOK     equ     $0167
INPUT_HOOK      equ     $016A
CLOSE_ALL_HOOK  equ     $0173
CLOSE_HOOK      equ     $0176
LINE_HOOK       equ     $0182
USER_ERROR_HOOK equ     $018E
ERROR_HOOK      equ     $0191
HOOKS_END       equ     $01A9
LINE_BUFFER     equ     $02DD
NUMBER_BUFFER   equ     $03DA
SCREEN          equ     $0400
SCREEN_END      equ     $0600
STACK           equ     $7F32
CARTRIDGE       equ     $C000

; The floating-point accumulator, and the other operand. Each is worth M * 2^(E - 160).
FAC_E           equ     $4F             ; 0 for zero
FAC_M           equ     $50             ; 4 bytes, with the top bit set
FAC_SIGN        equ     $54             ; in bit 7
ARG_E           equ     $5C
ARG_M           equ     $5D
ARG_SIGN        equ     $61
SIGNS_DIFFER    equ     $62             ; in bit 7
FAC_EXTRA       equ     $63             ; the 8 bits below FAC_M, until it is rounded
WIDE            equ     $40             ; 8 bytes, which BASIC's arithmetic also overwrites
SCRATCH         equ     $13             ; 6 more

WARM_MARK       equ     $55
DISK_ROM_MARK   equ     $444B           ; "DK"
LINE_BYTES      equ     32
BLANK           equ     $60             ; a space, as the VDG's code
BREAK           equ     $03
BACKSPACE       equ     $08
CLEAR           equ     $0C
NEW_LINE        equ     $0D
SHIFTED_AT      equ     $13
SHIFTED_LEFT    equ     $15
SPACE           equ     $20
QUOTE           equ     $22
JUNK            equ     $DEAD           ; for a spoiled register; as a pointer, it misses RAM
CARRY           equ     $01
NOP_OPCODE      equ     $12
RTS_OPCODE      equ     $39
JMP_OPCODE      equ     $7E
LOCK_UP_OPCODE  equ     $CD             ; as a vector too: $CDCD is outside RAM
