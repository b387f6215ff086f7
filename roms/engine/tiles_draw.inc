; Copying the tile background to the screen.

; These are read with DP full of pixels.
blast_stack     equ     scratch         ; word: S, while it is borrowed
blast_ring      equ     scratch+2       ; word
blast_stop      equ     scratch+4       ; word: U at the end of this run
blast_rest      equ     scratch+6       ; word: bytes to copy after it, from the ring's start

; Copies a group's worth of bytes from U to \1,X.
tiles_copy_group macro
        pulu    d,y
        std     \1,x
        sty     \1+2,x
        pulu    d,y
        std     \1+4,x
        sty     \1+6,x
        endm

tiles_blast_row macro
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        endm

; Pushes the control registers of the PIA at \1, and turns its interrupts off.
tiles_silence macro
        lda     \1+1
        ldb     \1+3
        pshs    d
        anda    #$FF-PIA_INTERRUPT
        andb    #$FF-PIA_INTERRUPT
        sta     \1+1
        stb     \1+3
        endm

tiles_restore macro
        puls    d
        sta     \1+1
        stb     \1+3
        endm

; tiles_draw: fill the back screen with the view of the map. It borrows S, DP and CC to carry
;           pixels, so it holds the PIAs' interrupts back at their source until it is done.
; clobbers: D, X, Y, U, CC
; cycles:   10579 to 10650
;
; The view starts part of the way into a group. A whole group's worth is copied to each end of the
; screen first, and the blast then covers what was wrong in those.
tiles_draw
        pshs    cc,dp
        orcc    #CC_IRQ+CC_FIRQ
        tiles_silence PIA0_A
        tiles_silence PIA1_A
        sts     <blast_stack
        tiles_ring
        std     <blast_ring
        ldx     <back_screen
        ldd     #0
        tiles_locate
        addd    <blast_ring
        tfr     d,u
        tiles_copy_group 0
        leax    SCREEN_BYTES,x
        ldd     #SCREEN_BYTES
        tiles_locate
        pshs    d
        addd    <blast_ring
        subd    #GROUP_BYTES
        tfr     d,u
        tiles_copy_group -GROUP_BYTES
        ldb     1,s
        andb    #GROUP_BYTES-1
        negb
        leax    b,x                     ; the end of the last whole group on the screen
        leau    b,u
        leau    GROUP_BYTES,u           ; and that group in the ring
        puls    d
        leas    ,x
        andb    #256-GROUP_BYTES
        subd    #RING_BYTES-SCREEN_BYTES
        bcc     split@
        ldd     #0
split@  std     <blast_rest
        ldd     #SCREEN_BYTES-GROUP_BYTES
        subd    <blast_rest
run@    leax    d,u
        stx     >blast_stop
        ldx     #check@
        lsrb                            ; enter the loop so as to end at its end
        negb
        jmp     b,x
blast@  tiles_blast_row
        tiles_blast_row
        tiles_blast_row
        tiles_blast_row
        tiles_blast_row
        tiles_blast_row
        tiles_blast_row
        tiles_blast_row
check@  cmpu    >blast_stop
        lbne    blast@
        ifne    check@-blast@-128
        error   "the loop must copy 256 bytes, with a byte of code for each two"
        endc
        ldd     >blast_rest
        beq     done@
        ldu     >blast_ring
        clr     >blast_rest
        clr     >blast_rest+1
        jmp     run@
done@   lds     >blast_stack
        orcc    #CC_IRQ+CC_FIRQ
        tiles_restore PIA1_A
        tiles_restore PIA0_A
        puls    cc,dp,pc
