; A still background: only what the sprites covered is put back.
;
; Each screen has a list of what was drawn on it, which grows downwards. An entry is an address on
; the screen and a routine that restores it, and then whatever that routine needs. Every routine ends
; with PULU X,PC, so running the list takes no loop. The oldest entry has the address 0, and returns.

STILL_LOCK_UP   equ     $14             ; an opcode that stops the CPU
STILL_END_SIZE  equ     4
ERASE_BIAS      equ     128             ; with it, 8-bit offsets reach eight rows of the copy

; What engine_init leaves as each list. Wyvern explains a lock-up here by its label.
still_no_list   fdb     0,still_not_started
still_not_started fcb   STILL_LOCK_UP

; Shows the picture at U on both screens, and starts two empty lists, of X bytes each, at D.
; Clobbers D, X, Y, U and CC.
still_begin
        pshs    x,u
        std     <still_floor
        bsr     empty@
        stu     <still_next
        leau    STILL_END_SIZE,u
        tfr     u,d
        std     <still_other+2
        ldx     ,s++
        bsr     empty@
        stu     <still_other
        ldd     #still_any
        std     <still_first_loop
        ldd     #0
        std     <scroll_vy
        std     <scroll_vx
        sta     <still_left_out
        sta     <still_screen
        ldu     ,s
        ldx     <back_screen
        bsr     copy@
        puls    u
        ldx     <front_screen
copy@   leay    SCREEN_BYTES,x
        sty     <scratch
eight@  pulu    d,y
        std     ,x
        sty     2,x
        pulu    d,y
        std     4,x
        sty     6,x
        leax    8,x
        cmpx    <scratch
        bne     eight@
        rts
empty@  leau    d,x
        ldd     #0
        ldx     #still_restored
        pshu    d,x
        rts

; Makes still_next the back screen's list, if a flip has made it the other's. Clobbers D, U and CC.
still_choose macro
        lda     <back_screen
        cmpa    <still_screen
        beq     chosen@
        sta     <still_screen
        ldd     <still_next
        ldu     <still_other
        std     <still_other
        stu     <still_next
        ldd     <still_floor
        ldu     <still_other+2
        std     <still_other+2
        stu     <still_floor
        ldd     <still_clean
        subd    <back_screen
        addd    #ERASE_BIAS
        std     <still_distance
chosen@ equ     *
        endm

; still_restore: put back the background under all that still_draw drew on the back screen.
;           still_update calls it; a game with a loop of its own calls it after each flip.
; clobbers: D, X, Y, U, CC
; cycles:   56 to 120, and the restoring
still_restore
        still_choose
        ldd     <still_distance
        pshs    d
        ldu     <still_next
        pulu    x,pc
still_restored equ *
        leau    -STILL_END_SIZE,u
        stu     <still_next
        puls    d,pc

; still_draw: draw a sprite as sprite_draw does, and note what it covers. If the still RAM has no
;           room for that, it draws nothing and adds 1 to still_left_out.
; in:       X = the sprite, or just its first six bytes: y, x and image
; out:      carry set if none of its bytes is on the screen
; clobbers: D, Y, U, CC
; cycles:   260, and sprite_draw's, for an unclipped sprite over a clean copy
still_draw
        still_choose
        ldy     SPRITE_IMAGE,x
        bra     clip@
still_nothing equ *
        jmp     sprite_draw
clip@   engine_clip_rows still_nothing
        ldb     SPRITE_X+1,x
        lda     #SCREEN_SHIFTS
        mul                             ; A is the shift
        tfr     a,b
        addb    IMAGE_WIDTH,y
        addb    #SCREEN_SHIFTS-1
        engine_whole_bytes
        stb     <draw_stride
        lda     SPRITE_X,x
        bmi     left@
        leau    a,u
        nega
        adda    #ROW_BYTES
        ble     still_nothing
        cmpa    <draw_stride
        bls     columns@
        lda     <draw_stride
        bra     columns@
left@   adda    <draw_stride
        ble     still_nothing
columns@
        leay    ,u
        ldu     <still_next
        ifne    ENGINE_STILL&&ENGINE_SAVE_UNDER
        tst     <still_saving
        lbne    still_save
        endc
        ifne    ENGINE_STILL
        jmp     still_note
        else
        jmp     still_save
        endc
still_full equ  *
        inc     <still_left_out
        clra
        rts

; Calls the behaviour of the sprite at X, animates it, and leaves Y = its image. Clobbers D and U.
still_behave macro
        stx     <current_sprite
        jsr     [SPRITE_BEHAVE,x]
        ldy     SPRITE_IMAGE,x
        dec     SPRITE_TIMER,x
        bne     same@
        jsr     sprite_next_step
same@   equ     *
        endm

; still_update: restore the back screen, and then do for every sprite what sprites_update does,
;           without the scroll velocity.
; clobbers: D, X, Y, U, CC
; cycles:   149, with no sprites; docs/engine.md has what each adds
still_update
        jsr     still_restore
        ldx     <dying_sprites
        beq     live@
        jsr     sprites_recycle
live@   ldx     <first_sprite
        beq     none@
        jmp     [still_first_loop]
none@   rts
; This loop takes any sprite. still_loops.inc has quicker ones, which come back here for the rest.
still_any equ   *
        still_behave
        ifne    ENGINE_STILL
        ifne    ENGINE_SAVE_UNDER
        lda     <still_saving
        bne     still_any_move
        endc
        jmp     still_choose_loop
        endc
still_any_move equ *
        engine_move_x 0
still_any_down equ *
        engine_move_y 0
still_any_draw equ *
        jsr     still_draw
        bcc     next@
        jsr     [SPRITE_LEAVE,x]
next@   ldx     SPRITE_NEXT,x
        bne     still_any
        rts

        ifne    ENGINE_STILL
        include "still_loops.inc"
        endc
