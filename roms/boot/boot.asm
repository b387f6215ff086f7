; The free system ROM. It leaves the machine as BASIC does, and answers the calls that machine code
; makes, at BASIC's addresses. Define COCO for the CoCo's addresses and keyboard.
;
; Every other address locks the CPU up, so that a call to it stops at once. The routines themselves
; lie where BASIC has tables, text or nothing, which no program calls.

                include "definitions.inc"

; Goes on at an address, over a gap that locks the CPU up.
skip_to         macro
                fill    LOCK_UP_OPCODE,\1-*
                endm

                org     $8000
                setdp   0

                ifdef   COCO
                include "coco.inc"
                else
                include "dragon.inc"
                endc

                skip_to $BFF2
                fdb     SWI3_VECTOR,SWI2_VECTOR,FIRQ_VECTOR,IRQ_VECTOR,SWI_VECTOR,NMI_VECTOR
                fdb     rom_reset_entry
