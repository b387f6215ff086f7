; What the beam racer and the card's methods share: moving sprites, keeping them in order of y, and
; counting those that are left out.

; The rest of a sprite's SPRITE_MUX.
SPRITE_ROLE     equ     SPRITE_MUX      ; byte: 0 until the sort first sees it
SPRITE_MISSED   equ     SPRITE_MUX+2    ; byte: mux_frame when it was last left out
SPRITE_MISS_RUN equ     SPRITE_MUX+3    ; byte: for how many frames running, up to then
SPRITE_TRUE_Y   equ     SPRITE_MUX+4    ; byte: y's high byte, while it has ROLE_PUT_OFF
SPRITE_CALL     equ     SPRITE_MUX+5    ; 3 bytes: see beam_other
ROLE_SORTED     equ     1
ROLE_RESERVED   equ     2
ROLE_PUT_OFF    equ     3

mux_turn        equ     MUX_PRIVATE+0   ; word: the next sprite to be put off, or 0
mux_weakest     equ     MUX_PRIVATE+2   ; word: the least claim found, in a search for a victim
mux_victim      equ     MUX_PRIVATE+4   ; word: where it was found
mux_scratch     equ     MUX_PRIVATE+6   ; word: lasts for a few instructions
MUX_METHOD_PAGE equ     MUX_PRIVATE+8   ; the beam racer's or the card's, whichever is in use

; The multiplexers need one screen only, so their lists take the place of the second, unless the
; program has chosen another.
        ifndef  MUX_RAM
MUX_RAM         equ     SCREEN_1
        endc
MUX_RAM_SIZE    equ     1536

mux_reserved    equ     MUX_RAM         ; a word for each slot: the sprite that reserved it, or 0
ORDER_START     equ     mux_reserved+2*CARD_SLOTS

; The order is a stack of pointers that grows down from ORDER_END. mux_below lies on either side of
; it, and mux_above just past its end, so the loops that walk it need no counter.
ORDER_END       equ     ORDER_START+2+2*POOL_SPRITES
MUX_LISTS       equ     ORDER_END+4

mux_below
        fdb     $7FFF
mux_above
        fdb     $8000

; mux_clear: free every sprite at once, and zero the counts. Use it in place of sprites_clear.
; clobbers: D, X, U, CC
; cycles:   1798
mux_clear
        ldx     #mux_reserved
        ldd     #0
clear@  std     ,x++
        cmpx    #ORDER_START
        blo     clear@
        std     <mux_turn
        std     <mux_left_total
        std     <mux_frame              ; and mux_left_out
        sta     <mux_count
        ldu     #ORDER_END
        stu     <mux_order
        ldd     #mux_below
        std     -2,u
        std     2,u
        ldd     #mux_above
        std     ,u
        jmp     sprites_clear

; Moves the sprite at X by its own velocity alone. Clobbers D.
add_velocity macro
        ldd     SPRITE_Y,x
        addd    SPRITE_VY,x
        std     SPRITE_Y,x
        ldd     SPRITE_X,x
        addd    SPRITE_VX,x
        std     SPRITE_X,x
        endm

; mux_move: move each live sprite by its own velocity, in place of mux_update. It suits a swarm that
;           the game steers as a whole, since it leaves out behaviours, animation and scrolling.
; clobbers: D, X, CC
; cycles:   13 + 45*sprites
mux_move
        ldx     <first_sprite
        beq     done@
sprite@ add_velocity
        ldx     SPRITE_NEXT,x
        bne     sprite@
done@   rts

; mux_update: for each live sprite, call its behaviour, animate it and move it.
; clobbers: D, X, Y, U, CC
; cycles:   29 + 71*sprites, with sprite_idle as each behaviour,
;           if there is no scrolling and no image changes
mux_update
        ldx     <first_sprite
        beq     done@
        ldd     <scroll_vy
        bne     scroll@
        ldd     <scroll_vx
        bne     scroll@
sprite@ jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        beq     step@
move@   add_velocity
        ldx     SPRITE_NEXT,x
        bne     sprite@
done@   rts
step@   jsr     sprite_next_step
        bra     move@
scroll@ jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        bne     drift@
        jsr     sprite_next_step
drift@  jsr     sprite_move
        ldx     SPRITE_NEXT,x
        bne     scroll@
        rts

; mux_leave: call the leave routine of each sprite whose box is wholly off the screen.
; clobbers: D, X, Y, U, CC
; cycles:   13 + 28*sprites, if the top left pixel of each is on the screen
mux_leave
        ldx     <first_sprite
        beq     done@
sprite@ lda     SPRITE_Y,x
        cmpa    #SCREEN_BYTES/256
        bhs     edge@
        lda     SPRITE_X,x
        cmpa    #ROW_BYTES
        bhs     edge@
next@   ldx     SPRITE_NEXT,x
        bne     sprite@
done@   rts
edge@   bsr     mux_on_screen
        bcs     next@
        jsr     [SPRITE_LEAVE,x]
        bra     next@

; Sets the carry if any of the box of the sprite at X is on the screen. Clobbers D and U.
; A position within half a pixel of the top or the left counts, since the card can show that much.
mux_on_screen
        ldu     SPRITE_IMAGE,x
        lda     SPRITE_Y,x
        cmpa    #SCREEN_BYTES/256
        bge     off@
        lda     SPRITE_X,x
        cmpa    #ROW_BYTES
        bge     off@
        lda     IMAGE_HEIGHT,u
        ldb     #Y_SCALE
        mul
        addd    SPRITE_Y,x
        cmpd    #CARD_Y_SCALE
        blt     off@
        lda     IMAGE_WIDTH,u
        ldb     #X_SCALE
        mul
        addd    SPRITE_X,x
        cmpd    #CARD_X_SCALE
        blt     off@
        coma
        rts
off@    clra
        rts

; Pushes the sprites spawned since the last call onto the order. They are the tail of the engine's
; list. Clobbers D, X, U and CC.
mux_enrol
        ldu     <mux_order
        ldx     <last_sprite
        bra     test@
new@    pshu    x
        inc     <mux_count
        ldd     #ROLE_SORTED*256
        std     SPRITE_ROLE,x           ; and SPRITE_MISSES
        lda     <mux_frame
        std     SPRITE_MISSED,x         ; and SPRITE_MISS_RUN
        ldx     SPRITE_PREVIOUS,x
test@   cmpx    #LIST_HEAD
        beq     done@
        lda     SPRITE_ROLE,x
        beq     new@
done@   stu     <mux_order
        ldd     #mux_below
        std     -2,u
        rts

; Takes the sprite at X out of the order if it is there, and leaves it no role.
; Clobbers D, U and CC.
mux_dismiss
        lda     SPRITE_ROLE,x
        clr     SPRITE_ROLE,x
        cmpa    #ROLE_SORTED
        bne     done@
        dec     <mux_count
        ldu     <mux_order
find@   cmpx    ,u++
        bne     find@
close@  ldd     -4,u                    ; the last word to move is mux_below
        std     ,--u
        cmpu    <mux_order
        bne     close@
        leau    2,u
        stu     <mux_order
done@   rts

; mux_sort: bring mux_order up to date with spawns, frees and moves, and recycle freed records.
;           Sprites with the same y keep their order. beam_show and card_show call it.
; clobbers: D, X, Y, U, CC
; cycles:   100 + 18*sprites to 104 + 18*sprites, if nothing has changed; docs/multiplexers.md has
;           the cost of changes
;
; An insertion sort that pulls the last frame's order off the U stack. Each key that it loads is
; compared with both of its neighbours, so only every other key is loaded at all. The mux_below past
; the end looks like a sprite that has far to go, and only such a sprite is tested for being it.
mux_sort
        ldx     <dying_sprites
        beq     spawns@
dismiss@
        bsr     mux_dismiss
        ldx     SPRITE_PREVIOUS,x
        bne     dismiss@
        jsr     sprites_recycle
spawns@ ldx     <last_sprite
        lda     SPRITE_ROLE,x
        bne     sort@
        bsr     mux_enrol
sort@   ldu     <mux_order
        ldy     #mux_below
        bra     first@
; The first of a pair goes back one place,
back@   cmpx    [-6,u]
        bge     first_far@
swap@   ldd     -2,u
        std     -4,u
        sty     -2,u
first@  ldx     [,u++]                  ; Y is the sprite before this one
        cmpx    SPRITE_Y,y
        bgt     back@
second@ pulu    y                       ; X is the key before this one
        cmpx    SPRITE_Y,y
        bge     first@
; or the second does.
        ldd     SPRITE_Y,y
        cmpd    [-6,u]
        bge     second_far@
        ldd     -4,u
        std     -2,u
        sty     -4,u
        bra     second@
; Either goes back two places,
second_far@
        beq     tie@
        cmpu    #ORDER_END+4
        beq     done@
        cmpd    [-8,u]
        bgt     slide@
        ldd     -4,u
        std     -2,u
        ldd     -6,u
        std     -4,u
        sty     -6,u
        bra     second@
tie@    ldy     -4,u
tied@   cmpu    #ORDER_END+4
        bne     swap@
done@   rts
first_far@
        beq     tied@
        cmpu    #ORDER_END+4
        beq     done@
        cmpx    [-8,u]
        bgt     first_slide@
        ldx     -2,u
        ldd     -6,u
        stx     -6,u
        std     -4,u
        sty     -2,u
        bra     first@
; or three, or more.
first_slide@
        ldy     -2,u
slide@  stu     <mux_scratch
        ldd     -4,u
        std     -2,u
        ldd     -6,u
        std     -4,u
        leau    -6,u
        ldx     SPRITE_Y,y
place@  ldd     ,--u
        std     2,u
        cmpx    [-2,u]
        bgt     place@
        sty     ,u
        ldu     <mux_scratch
        ldy     -2,u
        bra     first@

; Counts the sprite at X as left out of this frame. Clobbers D and CC.
mux_miss
        inc     SPRITE_MISSES,x
        inc     <mux_left_out
        ldd     <mux_left_total
        addd    #1
        std     <mux_left_total
        ldd     SPRITE_MISSED,x
        inca
        cmpa    <mux_frame
        beq     again@
        clrb
again@  incb
        lda     <mux_frame
        std     SPRITE_MISSED,x
        rts
