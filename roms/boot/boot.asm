; The free system ROM. It leaves the machine as BASIC does, and answers the calls that machine code
; makes, at BASIC's addresses. Define COCO or DRAGON64 for those machines.
;
; The library reads two things from the labels:
;     NAME_XXXX    at the address XXXX is an entry. A program that calls any other address stops.
;     rom_wait_*   spends all its own time waiting.
;
; A routine's `clobbers` are those of BASIC's routine, and it does change them, so that a program
; which relies on one fails here as it would on the machine. Every routine may change CC.

                include "definitions.inc"

; Goes on at an address, over a gap that locks the CPU up.
skip_to         macro
                fill    LOCK_UP_OPCODE,\1-*
                endm

; entry XXXX,ROUTINE: gives a routine one of BASIC's addresses.
entry           macro
                skip_to $\1
\2_\1           jmp     \2
                endm

; entry_pair XXXX,ROUTINE,YYYY,OTHER: the same for two addresses that are two bytes apart.
entry_pair      macro
                skip_to $\1
\2_\1           bra     *+5
                entry   \3,\4
                jmp     \2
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
                fdb     RESET_ENTRY
