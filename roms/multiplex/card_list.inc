; Building a list for the card's interrupts. The sprites come from the bottom of the screen up and
; are pushed on S, which turns them round. Throughout, Y is the place in the order.

LINE_BITS       equ     $F0             ; of y's low byte
FIRST_VISIBLE_Y equ     -(CARD_SIDE-1)*CARD_Y_SCALE
FIRST_VISIBLE_X equ     -(CARD_SIDE-1)*CARD_X_SCALE

; A sprite so far down that it crowds out any other. Put in the order, it ends a builder's loop.
card_stopper
        fdb     $7000,0,image_blank

; Builds a list in the buffer that is not being played, and posts it.
; Clobbers D, X, Y, U and CC.
card_build
        inc     <mux_frame
        clr     <mux_left_out
        ldd     #LIST_0_END+LIST_1_END
        subd    <card_list_end
        std     <card_list_end
        ldy     <mux_order
        ldx     #PICTURE_END
below@  cmpx    [,y++]
        ble     below@
        leay    -2,y
        ldu     #ORDER_END
        ldx     #FIRST_VISIBLE_Y
above@  cmpx    [,--u]
        bgt     above@
        leau    4,u
        stu     <card_stop_at
        ldx     -2,u
        stx     <card_displaced
        ldx     #card_stopper
        stx     -2,u
        sts     <card_stack
        lds     <card_list_end
        jmp     [card_builder]

; Pushes the next sprite's entry, and leaves its y in D.
push_entry macro
        ldu     ,y++
        pulu    d,x
        ldu     [,u]
        pshs    d,x,u
        endm

; The loops for the batched and dynamic methods on \1 slots. No register is left for the distance
; to the entry that shares a slot, so each number of slots has its own. The first is 4 cycles a
; sprite quicker, and hands over to the second if a sprite may be part of a line too near.
list_for_slots macro
BATCH_LEAD set  (BATCH_START+\1*BATCH_SLOT+LINE_CYCLES-1)/LINE_CYCLES*CARD_Y_SCALE
        iflt    BATCH_LEAD-LEAST_LEAD
BATCH_LEAD set  LEAST_LEAD
        endc
card_batch_list_\1
        push_entry
        subd    \1*ENTRY_SIZE,s
        addd    #BATCH_LEAD+SLOT_HELD
        ble     card_batch_list_\1
        ldd     ,s
        bra     exact@
card_list_\1
        push_entry
exact@  andb    #LINE_BITS
        subd    \1*ENTRY_SIZE,s
        addd    <card_pitch
        ble     card_list_\1
        jmp     card_crowded
        endm

        list_for_slots 1
        list_for_slots 2
        list_for_slots 3
        list_for_slots 4
        list_for_slots 5
        list_for_slots 6
        list_for_slots 7
        list_for_slots 8

card_builders
        fdb     card_list_1,card_list_2,card_list_3,card_list_4
        fdb     card_list_5,card_list_6,card_list_7,card_list_8
        fdb     card_batch_list_1,card_batch_list_2,card_batch_list_3,card_batch_list_4
        fdb     card_batch_list_5,card_batch_list_6,card_batch_list_7,card_batch_list_8

; The loop for zones, in which a slot passes to another sprite only at the top of a band.
; card_band_top follows the sprites up the screen.
card_list_zones
        push_entry
        andb    #LINE_BITS
        addd    <card_pitch
        cmpd    <card_band_top
        bgt     stopper@
        addd    <card_band
        cmpd    <card_band_top
        bgt     band@
        tfr     d,x
        ldd     <card_band_top
up@     subd    <card_band
        std     <card_band_top
        cmpx    <card_band_top
        ble     up@
band@   ldb     <card_ring_size
        ldx     <card_band_top
        cmpx    b,s
        ble     card_list_zones
        bra     card_crowded
stopper@
        ldd     <card_last_band
        std     <card_band_top
        jmp     card_finish

; The newest entry and the card_slots before it cannot all have a slot. One that is off the side of
; the screen goes, or else the one that has gone longest without being left out.
card_crowded
        cmpy    <card_stop_at
        beq     card_finish
        lda     <card_slots
        sta     <card_counter
        ldd     #$FFFF
        std     <mux_weakest
        leau    ,y
rival@  ldx     ,--u
        ldd     SPRITE_X,x
        subd    #FIRST_VISIBLE_X
        cmpd    #CARD_WIDTH*CARD_X_SCALE-FIRST_VISIBLE_X
        bhs     remove@
        ldd     SPRITE_MISSED,x         ; and SPRITE_MISS_RUN, to part those left out together
        suba    <mux_frame
        cmpd    <mux_weakest
        bhi     next@
        std     <mux_weakest
        stu     <mux_victim
next@   dec     <card_counter
        bpl     rival@
        ldu     <mux_victim
        ldx     ,u
        jsr     mux_miss
; The victim moves out of the way in the order too, so that the sprites just before Y are still
; those of the newest entries. The next sort puts it back.
remove@ stu     <mux_victim
        stx     <mux_scratch
        tfr     y,d
        subd    <mux_victim
        lsrb
        decb                            ; entries that are newer than the victim's
        stb     <card_counter
        subb    <card_slots
        beq     entries@
older@  ldx     ,--u
        stx     2,u
        incb
        bne     older@
        ldx     <mux_scratch
        stx     ,u
entries@
        lda     <card_counter
        beq     pop@
        ldb     #ENTRY_SIZE
        mul
        leau    b,s
        lda     <card_counter
newer@  ldx     -2,u
        stx     4,u
        ldx     -4,u
        stx     2,u
        ldx     -6,u
        stx     ,u
        leau    -ENTRY_SIZE,u
        deca
        bne     newer@
pop@    leas    ENTRY_SIZE,s
        jmp     [card_builder]

; Adds the reserved slots and the header, and posts the list.
card_finish
        leas    ENTRY_SIZE,s            ; the stopper's
        ldx     <card_list_end
        lda     ENTRY_CONTROL-ENTRY_SIZE,x
        ora     #CARD_LAST
        sta     ENTRY_CONTROL-ENTRY_SIZE,x
        ldb     <card_ring
        stb     <card_counter           ; counts down to the first slot to load
        beq     header@
        ldy     #mux_reserved
player@ ldu     ,y++
        beq     next@
        lda     SPRITE_ROLE,u
        cmpa    #ROLE_RESERVED
        bne     next@
        ldx     [SPRITE_IMAGE,u]
        pshs    x
        ldx     SPRITE_Y,u
        ldu     SPRITE_X,u
        pshs    x,u
        dec     <card_counter
next@   decb
        bne     player@
header@ ldu     #card_counter
        pulu    d,x,y
        ldu     ,u
        pshs    d,x,y,u
        sts     <card_posted
        lds     <card_stack
        ldx     <card_displaced
        ldu     <card_stop_at
        stx     -2,u
        rts
