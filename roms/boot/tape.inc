; Reading and writing blocks on tape. A bit is one wave, long for a 0. The leader shows at which
; edge a wave starts and how fast the tape runs.

BLOCK_TYPE      equ     $7C
BLOCK_LENGTH    equ     $7D
BLOCK_ADDRESS   equ     $7E             ; 2 bytes
BLOCK_SUM       equ     $80
TAPE_ERROR      equ     $81             ; 0, BAD_CHECKSUM or NOT_RAM
WAVE_OFFSET     equ     $82             ; how much longer the tape's middling wave is than USUAL_WAVE
BIT_COUNT       equ     $83
WAVE_PHASE      equ     $84             ; bit 0 is set if a wave starts low
EXEC_ADDRESS    equ     $9D
WANTED_LENGTH   equ     $01D1           ; of the name after it; 0 for any
WANTED_NAME     equ     $01D2
NAME_BLOCK      equ     $01DA
FILE_ENTRY      equ     $01E5
FILE_ADDRESS    equ     $01E7

BAD_CHECKSUM    equ     1
NOT_RAM         equ     2
                ifdef   COCO
IO_ERROR        equ     40
                else
IO_ERROR        equ     42
                endc
LEADER_BYTE     equ     $55
SYNC_BYTE       equ     $3C
LEADER_BYTES    equ     128
USUAL_WAVE      equ     34              ; in turns of rom_wait_wave: 46 for a 0, and 22 for a 1
LONGEST_WAVE    equ     100
LEADER_STEP     equ     9               ; the least by which a leader's waves differ

; rom_wait_wave: wait for the end of a wave.
; out:      B = how long that took, in turns of 16 cycles
; clobbers: A
rom_wait_wave
                clrb
first@          incb                    ; 2
                lda     PIA1_DA         ; 5
                eora    <WAVE_PHASE     ; 4
                lsra                    ; 2
                bcs     first@          ; 3
second@         incb
                lda     PIA1_DA
                eora    <WAVE_PHASE
                lsra
                bcc     second@
                rts

; rom_start_tape: mask interrupts, start the motor, and wait for 32 bits of leader.
; clobbers: A, B, X
rom_start_tape
                orcc    #IRQ_MASK|FIRQ_MASK
                jsr     rom_motor_on
other_edge@     com     <WAVE_PHASE
                bsr     rom_wait_wave
                bsr     rom_wait_wave
                ldx     #0
                lda     #32
                sta     <BIT_COUNT
wave@           stb     <BLOCK_SUM
                bsr     rom_wait_wave
                cmpb    #LONGEST_WAVE
                bhi     other_edge@
                abx
                tfr     b,a
                suba    <BLOCK_SUM
                bpl     step@
                nega
step@           cmpa    #LEADER_STEP
                blo     other_edge@
                dec     <BIT_COUNT
                bne     wave@
                tfr     x,d             ; times 8 leaves the mean in A
                lslb
                rola
                lslb
                rola
                lslb
                rola
                suba    #USUAL_WAVE
                sta     <WAVE_OFFSET
                rts

; rom_read_tape_bit: read one bit.
; out:      C = the bit
; clobbers: B
rom_read_tape_bit
                pshs    a
                bsr     rom_wait_wave
                subb    <WAVE_OFFSET
                cmpb    #USUAL_WAVE
                puls    a,pc

; rom_read_tape_byte: read eight bits.
; out:      A = the byte
; clobbers: B
rom_read_tape_byte
                lda     #$80            ; this bit comes out again after the eighth
bit@            bsr     rom_read_tape_bit
                rora
                bcc     bit@
                rts

; rom_read_block: read the next block to [BLOCK_ADDRESS], with the motor running.
; out:      BLOCK_TYPE and BLOCK_LENGTH; A = TAPE_ERROR, with Z to match; X = the byte after the
;           last. Interrupts are masked.
; clobbers: B
rom_read_block
                orcc    #IRQ_MASK|FIRQ_MASK
                ldx     <BLOCK_ADDRESS
                clra
sync@           bsr     rom_read_tape_bit
                rora
                cmpa    #SYNC_BYTE
                bne     sync@
                bsr     rom_read_tape_byte
                sta     <BLOCK_TYPE
                bsr     rom_read_tape_byte
                sta     <BLOCK_LENGTH
                sta     <TAPE_ERROR     ; it counts the bytes meanwhile
                adda    <BLOCK_TYPE
                sta     <BLOCK_SUM
                tst     <TAPE_ERROR
                beq     checksum@
byte@           bsr     rom_read_tape_byte
                sta     ,x
                cmpa    ,x+
                bne     not_ram@
                adda    <BLOCK_SUM
                sta     <BLOCK_SUM
                dec     <TAPE_ERROR
                bne     byte@
checksum@       bsr     rom_read_tape_byte
                suba    <BLOCK_SUM
                beq     done@
                lda     #BAD_CHECKSUM
                bra     done@
not_ram@        lda     #NOT_RAM
done@           sta     <TAPE_ERROR
                rts

; rom_read_lone_block: start the tape, read a block as above, and stop it.
; out:      B = TAPE_ERROR, with Z to match
; clobbers: A
rom_read_lone_block
                jsr     rom_start_tape
                bsr     rom_read_block
                jsr     rom_motor_off
                ldb     <TAPE_ERROR
                rts

; rom_find_tape_file: read blocks until one is the name block of WANTED_NAME.
; out:      B = TAPE_ERROR, with Z to match
; clobbers: A, X, U
rom_find_tape_file
                ldx     #NAME_BLOCK
                stx     <BLOCK_ADDRESS
                bsr     rom_read_lone_block
                bne     done@
                tst     <BLOCK_TYPE
                bne     rom_find_tape_file
                ldb     WANTED_LENGTH
                beq     done@
                ldx     #WANTED_NAME
                ldb     #8
letter@         lda     ,x+
                cmpa    NAME_BLOCK-WANTED_NAME-1,x
                bne     rom_find_tape_file
                decb
                bne     letter@
done@           rts

; rom_load_tape_code: load the machine code whose name block has just been found.
; clobbers: A, B, X
rom_load_tape_code
                ldx     FILE_ENTRY
                stx     <EXEC_ADDRESS
                ldx     FILE_ADDRESS
                stx     <BLOCK_ADDRESS
                jsr     rom_start_tape
block@          jsr     rom_read_block
                bne     failed@
                stx     <BLOCK_ADDRESS
                tst     <BLOCK_TYPE
                bgt     block@
                lbne    rom_motor_off
failed@         ldb     #IO_ERROR
                jmp     rom_raise_error

; rom_stop_motor: as rom_motor_off, but leave the interrupts as they are.
; clobbers: A
rom_stop_motor
                lda     PIA1_CRA
                anda    #$FF-C2_HIGH
                sta     PIA1_CRA
                rts

; rom_write_lone_block: send a leader and a block, and stop the motor.
; clobbers: A, B, X, Y
rom_write_lone_block
                bsr     rom_write_leader
                bsr     rom_write_block
                jmp     rom_motor_off

; rom_write_leader: mask interrupts, start the motor, and send a leader.
; clobbers: A, B, X, Y
rom_write_leader
                orcc    #IRQ_MASK|FIRQ_MASK
                jsr     rom_motor_on
                ldx     #LEADER_BYTES
                lda     #LEADER_BYTE
byte@           jsr     rom_send_tape_byte
                leax    -1,x
                bne     byte@
                rts

; rom_write_block: send the block that BLOCK_TYPE, BLOCK_LENGTH and BLOCK_ADDRESS describe.
; out:      X = the byte after the last. Interrupts are masked.
; clobbers: A, B, Y
rom_write_block
                orcc    #IRQ_MASK|FIRQ_MASK
                lda     #LEADER_BYTE
                jsr     rom_send_tape_byte
                lda     #SYNC_BYTE
                jsr     rom_send_tape_byte
                clr     <BLOCK_SUM
                lda     <BLOCK_TYPE
                bsr     summed@
                ldx     <BLOCK_ADDRESS
                lda     <BLOCK_LENGTH
                sta     <TAPE_ERROR     ; it counts the bytes, and so ends as 0
                bsr     summed@
                tst     <TAPE_ERROR
                beq     checksum@
byte@           lda     ,x+
                bsr     summed@
                dec     <TAPE_ERROR
                bne     byte@
checksum@       lda     <BLOCK_SUM
                jsr     rom_send_tape_byte
                lda     #LEADER_BYTE
summed@         tfr     a,b
                addb    <BLOCK_SUM
                stb     <BLOCK_SUM
                jmp     rom_send_tape_byte
