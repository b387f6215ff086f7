; Multiplexing on the sprite card. Include mux_common.inc first.
;
; card_show turns the sorted sprites into a list, and the card's interrupts play that list during
; the next field while the game moves on. The multiplexed slots form a ring, so entry i of a list
; reuses the slot of entry i - slots.

; The header of the next list
card_counter    equ     MUX_METHOD_PAGE+0       ; byte: a counter, then the first slot to load
card_ring       equ     MUX_METHOD_PAGE+1       ; byte: the first multiplexed slot
card_handler    equ     MUX_METHOD_PAGE+2       ; word: the method's interrupt handler
card_lead       equ     MUX_METHOD_PAGE+4       ; word: how far above a sprite its slot is loaded
card_band       equ     MUX_METHOD_PAGE+6       ; word: the height of a band

; Its other settings
card_slots      equ     MUX_METHOD_PAGE+8       ; byte: how many are multiplexed
card_ring_size  equ     MUX_METHOD_PAGE+9       ; byte: the bytes of that many entries
card_pitch      equ     MUX_METHOD_PAGE+10      ; word: the least distance between a slot's sprites
card_builder    equ     MUX_METHOD_PAGE+12      ; word: the loop that pushes the entries
card_last_band  equ     MUX_METHOD_PAGE+14      ; word: the top of one that no sprite reaches

; While a list is built
card_list_end   equ     MUX_METHOD_PAGE+16      ; word
card_stack      equ     MUX_METHOD_PAGE+18      ; word: the caller's S
card_stop_at    equ     MUX_METHOD_PAGE+20      ; word: just past the order's last visible sprite
card_displaced  equ     MUX_METHOD_PAGE+22      ; word: what card_stopper stands in for there
card_band_top   equ     MUX_METHOD_PAGE+24      ; word

; While it is played
card_posted     equ     MUX_METHOD_PAGE+26      ; word: the newest whole list
card_shown      equ     MUX_METHOD_PAGE+28      ; word: the list of this field
card_next       equ     MUX_METHOD_PAGE+30      ; word: its next entry
field_lead      equ     MUX_METHOD_PAGE+32      ; word: its card_lead
field_band      equ     MUX_METHOD_PAGE+34      ; word: its card_band
field_band_end  equ     MUX_METHOD_PAGE+36      ; word: of the band being loaded
field_latest    equ     MUX_METHOD_PAGE+38      ; word: the lowest line for the next interrupt
        ifge    field_latest+1-GAME_PAGE
        error   "the multiplexers outgrow their part of the direct page"
        endc

; A list is a header, the entries for reserved slots, the others from the top of the screen down,
; and an end mark for each slot. An entry is what CARD_Y to CARD_IMAGE take.
ENTRY_SIZE      equ     6
ENTRY_CONTROL   equ     4
END_Y           equ     $3000           ; an end mark's: far enough down to crowd no sprite
HEADER_SIZE     equ     8
STACK_ROOM      equ     64              ; for interrupts that come while S is in the list
CARD_LIST_SIZE  equ     STACK_ROOM+HEADER_SIZE+(POOL_SPRITES+1+CARD_SLOTS)*ENTRY_SIZE
LIST_0_END      equ     MUX_LISTS+CARD_LIST_SIZE-CARD_SLOTS*ENTRY_SIZE
LIST_1_END      equ     LIST_0_END+CARD_LIST_SIZE
        ifgt    MUX_LISTS+2*CARD_LIST_SIZE-(MUX_RAM+MUX_RAM_SIZE)
        error   "the lists outgrow their RAM"
        endc

PICTURE_END     equ     CARD_LINES*CARD_Y_SCALE
LINE_CYCLES     equ     57
SLOT_HELD       equ     (CARD_SIDE-1)*CARD_Y_SCALE      ; until its sprite's last line begins

        include "card_interrupts.inc"
        include "card_list.inc"

; card_init: start the card's multiplexer with no sprites, batched, on 7 slots. Call engine_init
;           first. It takes over FIRQ, and unmasks it.
; clobbers: D, X, Y, U, CC
; cycles:   3288
card_init
        orcc    #CC_FIRQ
        jsr     mux_clear
        ldx     #LIST_0_END
        bsr     marks@
        ldx     #LIST_1_END
        stx     <card_list_end
        bsr     marks@
        ldb     #CARD_BANDS
        jsr     card_bands
        ldd     #CARD_BATCHED*256+CARD_SLOTS-1
        jsr     card_method
        jsr     card_build
        clr     CARD_ENABLES
        lda     #$7E                    ; JMP
        sta     FIRQ_JUMP
        await_field
        andcc   #$FF-CC_FIRQ
        rts
marks@  ldu     #END_Y
        ldd     #CARD_LAST*256+CARD_SLOTS
mark@   stu     ,x
        sta     ENTRY_CONTROL,x
        leax    ENTRY_SIZE,x
        decb
        bne     mark@
        rts

; For each method: its handler, and the cycles that it takes to load no slots and each further one.
card_methods
        fdb     card_zone_interrupt
        fcb     ZONE_START,ZONE_SLOT
        fdb     card_dynamic_interrupt
        fcb     DYNAMIC_START,DYNAMIC_SLOT
        fdb     card_batch_interrupt
        fcb     BATCH_START,BATCH_SLOT

; card_method: choose the method for the next card_show on. Slots 0 to 7 - B are left for
;           card_reserve. Values out of range count as the greatest.
; in:       A = CARD_ZONES, CARD_DYNAMIC or CARD_BATCHED, B = slots to multiplex, from 1 to 8
; clobbers: D, X, U, CC
; cycles:   149 to 252
card_method
        cmpa    #CARD_BATCHED
        bls     known@
        lda     #CARD_BATCHED
known@  decb
        cmpb    #CARD_SLOTS
        blo     slots@
        ldb     #CARD_SLOTS-1
slots@  ldx     #card_list_zones
        tsta
        beq     builder@
        ldx     #card_builders
        cmpa    #CARD_DYNAMIC
        beq     index@
        leax    2*CARD_SLOTS,x
index@  abx
        ldx     b,x
builder@
        stx     <card_builder
        lsla
        lsla
        ldu     #card_methods
        leau    a,u
        ldx     ,u
        stx     <card_handler
        incb
        stb     <card_slots
        lda     #CARD_SLOTS
        suba    <card_slots
        sta     <card_ring
        lda     #ENTRY_SIZE
        mul
        stb     <card_ring_size
        lda     3,u                     ; at worst, every slot is wanted on the same line
        ldb     <card_slots
        mul
        addb    2,u
        adca    #0
        ldx     #LEAST_LEAD-CARD_Y_SCALE
        subd    #(LEAST_LEAD/CARD_Y_SCALE-1)*LINE_CYCLES
line@   leax    CARD_Y_SCALE,x
        subd    #LINE_CYCLES
        bgt     line@
        stx     <card_lead
        leax    SLOT_HELD,x
        stx     <card_pitch
        rts

; card_bands: divide the picture into bands for CARD_ZONES, each of 192 / B lines, rounded up.
; in:       B = bands, from 1 to CARD_MAX_BANDS; any other value counts as the greatest
; clobbers: D, X, CC
; cycles:   385 to 2367
card_bands
        decb
        cmpb    #CARD_MAX_BANDS
        blo     valid@
        ldb     #CARD_MAX_BANDS-1
valid@  comb                            ; minus the number of bands
        stb     <card_counter
        ldb     #CARD_LINES-1
        ldx     #0
line@   leax    CARD_Y_SCALE,x
        addb    <card_counter
        bcs     line@
        stx     <card_band
        ldd     #0
band@   addd    <card_band
        cmpa    #PICTURE_END/256+2      ; 32 lines are more than any card_pitch
        blo     band@
        std     <card_last_band
        std     <card_band_top
        rts

; card_upload: copy images to the card.
; in:       X = their bytes, A = the number of the first, B = how many, from 1 to 128
; out:      X = the byte after them
; clobbers: D, Y, CC
; cycles:   29 + 1368*images
card_upload
        sta     CARD_UPLOAD
        lda     #CARD_IMAGE_BYTES
        mul
        tfr     d,y
byte@   lda     ,x+
        sta     CARD_DATA
        leay    -1,y
        bne     byte@
        rts

; card_reserve: give a sprite a slot to itself until it is freed, so that it is never left out.
;           A sprite that had the slot is no longer shown.
; in:       X = the sprite, B = a slot that card_method leaves, from 0 to 6
; clobbers: D, U, CC
; cycles:   229, for the only sprite
card_reserve
        cmpb    #CARD_SLOTS-1
        bhs     done@
        lslb
        ldu     #mux_reserved
        stx     b,u
        pshs    x
        jsr     mux_enrol               ; it finds new sprites only if none of them has a role
        puls    x
        jsr     mux_dismiss
        lda     #ROLE_RESERVED
        sta     SPRITE_ROLE,x
done@   rts

; card_show: sort the sprites, and show them as they are now from the next field on. It returns
;           when that field begins, and plays sound while it waits. It borrows S, in a way that is
;           safe with interrupts on, and needs FIRQ unmasked.
; clobbers: D, X, Y, U, CC
; cycles:   450 + 68*sprites to 454 + 68*sprites, the wait and the interrupts, if batched on 7
;           slots, in order, and none is left out
card_show
        jsr     mux_sort
        jsr     card_build
card_wait
        lda     <sound_now+SOUND_FRAMES
        beq     quiet@
        pshs    cc
        orcc    #CC_IRQ                 ; a game's handler could clear the field sync flag unseen
        lda     PIA0_B                  ; forget the last field's end
        ldx     <card_shown
        cmpx    <card_posted
        beq     played@
        jsr     sound_until_sync
played@ puls    cc
quiet@  ldx     <card_posted
wait@   cmpx    <card_shown
        bne     wait@
        rts
