; A small game for the window's tests. A red bar walks along one row of a green screen, at the
; bidding of the arrow keys or the right joystick, and whatever is typed is kept.

POLCAT  equ     $A000
JOYIN   equ     $A00A
STICKS  equ     $015A
SCREEN  equ     $0600
ROW     equ     SCREEN+48*32
DELAYS  equ     100

        org     $3000
frames  fdb     0
column  fcb     16
buttons fcb     0               ; a bit for each fire button that has been pressed
sticks  fcb     0,0,0,0
count   fcb     0
typed   fill    0,55

        org     $4000
start   orcc    #$50
        lda     #$C0            ; 128x96 in four colours
        sta     $FF22
        sta     $FFC5
        sta     $FFC7           ; at $0600
        ldx     #SCREEN
clear@  clr     ,x+
        cmpx    #SCREEN+96*32
        blo     clear@

ready   nop
main    bsr     wait_field
        bsr     count_frame
        bsr     read_input
        lbsr    draw
        lbsr    think
        bra     main

wait_field
        lda     $FF02
poll@   tst     $FF03
        bpl     poll@
        rts

count_frame
        ldx     frames
        leax    1,x
        stx     frames
        rts

read_input
        jsr     [JOYIN]
        ldd     STICKS
        std     sticks
        ldd     STICKS+2
        std     sticks+2
        lda     #$FF
        sta     $FF02
        lda     $FF00
        coma
        anda    #3
        ora     buttons
        sta     buttons
        jsr     [POLCAT]
        beq     done@
        ldx     #typed
        ldb     count
        sta     b,x
        inc     count
        cmpa    #$08
        beq     left@
        cmpa    #$09
        bne     done@
        inc     column
        rts
left@   dec     column
done@   rts

draw    ldx     #ROW
        ldb     column
        abx
        clr     -1,x
        clr     1,x
        lda     #$FF
        sta     ,x
        rts

; 7 + 5*DELAYS cycles.
think   ldb     #DELAYS
again@  decb
        bne     again@
        rts

        end     start
