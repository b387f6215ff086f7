; Setting up, and the two screens.

; engine_init: show an empty screen, blue or at 256x192 black, and start with no sprites,
;           score or sound. It masks IRQ and FIRQ and turns their sources off.
; in:       DP = 0
; clobbers: D, X, Y, U, CC
; cycles:   13189 to 13191
engine_init
        orcc    #CC_IRQ+CC_FIRQ
        ldx     #ENGINE_PAGE
clear@  clr     ,x+
        cmpx    #ENGINE_PAGE_END
        blo     clear@
        inc     <random_seed
        ifne    ENGINE_INPUT
        jsr     input_init
        endc
        ifne    ENGINE_POOL
        jsr     sprites_clear
        endc
        ifne    ENGINE_ANY_STILL
        ldx     #still_no_list          ; for both screens, with no room in it
        stx     <still_next
        stx     <still_floor
        stx     <still_other
        stx     <still_other+2
        endc
        ifne    ENGINE_TEXT
        ldd     #SCREEN_INK*256+SCREEN_PAPER
        std     <text_ink
        endc
        ldd     #PIA_PLAIN*256+PIA_PLAIN+PIA_C2_HIGH
        sta     PIA0_A_CONTROL
        sta     PIA0_B_CONTROL
        sta     PIA1_A_CONTROL
        stb     PIA1_B_CONTROL          ; the DAC reaches the speaker
        ldx     #SCREEN_1
        stx     <back_screen
        ldu     #SCREEN_0
        stu     <front_screen
        ifeq    SCREEN_HEIGHT-192
        ldd     #SCREEN_PAPER*256+192
        jsr     screen_fill
        ldu     #SCREEN_1
        endc
        ldd     #SCREEN_PAPER*256+192
        jsr     screen_fill
        lda     #SCREEN_GREEN
        bsr     screen_colours
        sta     SAM_V0
        sta     SAM_V1+SCREEN_HEIGHT/192
        sta     SAM_V2+1
        lda     <front_screen
        bra     screen_show

; screen_colours: choose the set of colours.
; in:       A = SCREEN_GREEN, SCREEN_BUFF or SCREEN_ARTIFACT
; clobbers: CC
; cycles:   30
screen_colours
        pshs    a
        lda     PIA1_B
        anda    #$07                    ; these three pins have other jobs
        ora     ,s
        sta     PIA1_B
        puls    a,pc

; field_wait: wait for the picture to end, and play the sound meanwhile.
; in:       IRQ masked
; clobbers: D, CC
; cycles:   53, and the wait
field_wait
        lda     PIA0_B                  ; forget a field that has ended already
        ifne    ENGINE_SOUND
        lda     <sound_now+SOUND_FRAMES
        lbne    sound_until_sync
        endc
        ldb     PIA0_B_CONTROL
        lda     PIA0_B_CONTROL
        ora     #PIA_INTERRUPT          ; SYNC needs the line, masked or not
        sta     PIA0_B_CONTROL
wait@   sync
        lda     PIA0_B_CONTROL
        bpl     wait@
        stb     PIA0_B_CONTROL
        rts

; screen_flip: wait for the picture to end, then show the back screen and swap the two.
;           It masks interrupts while it waits.
; clobbers: D, X, CC
; cycles:   197, and the wait
screen_flip
        pshs    cc
        orcc    #CC_IRQ+CC_FIRQ
        bsr     field_wait
        puls    cc
        ldx     <frame_count
        leax    1,x
        stx     <frame_count
        ldx     <front_screen
        ldd     <back_screen
        stx     <back_screen
        std     <front_screen

sam_screen_bit macro
        ldb     #\1
        lsra
        rolb                            ; each bit has two addresses, and the odd one sets it
        stb     b,x
        endm

; screen_show: show a screen from the next field on.
; in:       A = the high byte of its address, which is a multiple of 512
; clobbers: D, X, CC
; cycles:   87
screen_show
        ldx     #SAM_F0
        lsra
        sam_screen_bit 0
        sam_screen_bit 1
        sam_screen_bit 2
        sam_screen_bit 3
        sam_screen_bit 4
        sam_screen_bit 5
        sam_screen_bit 6
        rts

fill_row macro
        pshu    d,x,y,s
        pshu    d,x,y,s
        pshu    d,x,y,s
        pshu    d,x,y,s
        endm
FILL_ROW_CODE   equ     8

; screen_fill: fill whole rows with one byte. It masks interrupts and borrows S.
; in:       U = the first row's address, A = the byte, B = rows, from 1 to 255
; clobbers: D, X, Y, U, CC
; cycles:   133 + 52*rows + 9*eights, where eights is rows / 8 rounded up
screen_fill
        pshs    cc
        orcc    #CC_IRQ+CC_FIRQ
        sts     <scratch
        sta     <scratch+2
        std     <scratch+3
        lda     #ROW_BYTES
        mul
        leau    d,u                     ; pushes go from the last byte to the first
        ldb     <scratch+4
        decb
        lsrb
        lsrb
        lsrb
        incb
        lda     <scratch+4
        stb     <scratch+4
        nega
        anda    #7                      ; rows that the first pass leaves out
        ldb     #FILL_ROW_CODE
        mul
        addd    #rows@
        std     <scratch+5
        ldd     <scratch+2
        ldx     <scratch+2
        leay    ,x
        leas    ,x
        jmp     [scratch+5]
rows@   fill_row
        fill_row
        fill_row
        fill_row
        fill_row
        fill_row
        fill_row
        fill_row
        dec     <scratch+4
        bne     rows@
        lds     <scratch
        puls    cc,pc
