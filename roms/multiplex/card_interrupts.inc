; The card's interrupt handlers, which play a list. Each leaves FIRQ_JUMP pointing at the next.

; From a raster line's start to a handler's first entry: 3 to sense the interrupt, 17 for the
; longest instruction in progress, 10 to take it, 4 for the JMP and 18 for begin_interrupt.
LATENCY         equ     52

; A handler has loaded n slots at most START + n*SLOT cycles after its line began.
ZONE_START      equ     LATENCY+19
ZONE_SLOT       equ     44
DYNAMIC_START   equ     LATENCY-32
DYNAMIC_SLOT    equ     62
BATCH_START     equ     LATENCY-8
BATCH_SLOT      equ     38

LEAST_LEAD      equ     3*CARD_Y_SCALE  ; time for a batch of three

begin_interrupt macro
        pshs    d,x,y,u
        ldu     <card_next
        endm

end_interrupt macro
        puls    d,x,y,u
        rti
        endm

; Loads the selected slot from the entry at U, and steps both on, in 30 cycles.
load_slot macro
        pulu    d,x,y
        std     CARD_Y
        stx     CARD_X
        sty     CARD_CONTROL
        endm

; Has the next interrupt come as the picture ends. Clobbers D.
await_field macro
        ldd     #PICTURE_END
        std     CARD_RASTER
        ldd     #card_field_interrupt
        std     FIRQ_JUMP+1
        endm

; Has the next interrupt come in time for the entry at U, or goes to \1 if that is an end mark.
await_entry macro
        ldd     ,u
        subd    <field_lead
        cmpa    #PICTURE_END/256
        bge     \1
        std     CARD_RASTER
        endm

; Loads entries until a slot is busy, which it seems to be after the one with CARD_LAST. Then ends
; the interrupt, or goes to \1 if the list is finished.
load_while_free macro
load@   load_slot
        lda     CARD_STATUS
        bpl     load@
        stu     <card_next
        await_entry \1
        end_interrupt
        endm

; The end of a picture: takes the newest list, and fills every slot that it can.
card_field_interrupt
        pshs    d,x,y,u
        ldu     <card_posted
        stu     <card_shown
        pulu    d,x,y
        std     CARD_SELECT             ; and CARD_RING
        stx     FIRQ_JUMP+1
        sty     <field_lead
        pulu    y
        sty     <field_band
        clrb
        stb     CARD_ENABLES
        bra     test@
player@ load_slot
        lda     CARD_SELECT
test@   cmpa    CARD_RING
        bne     player@
        ldx     FIRQ_JUMP+1
        cmpx    #card_zone_interrupt
        bne     fill@
        ldd     <field_band
        jmp     card_zone_fill
fill@   load_while_free card_field_done
card_field_done equ *
        jmp     card_list_done

; Batched: loads the sprite that is due, and every one after it whose slot is already free.
card_batch_interrupt
        begin_interrupt
        load_slot
        lda     CARD_STATUS
        bmi     short@
        load_slot
        lda     CARD_STATUS
        bmi     short@
        load_while_free card_list_done
; After a short batch it pays to look ahead. If no more than three sprites are wanted soon, the
; next interrupt can come later, when more slots are free.
short@  stu     <card_next
        ldd     3*ENTRY_SIZE,u
        subd    <field_lead
        std     <field_latest
        ldd     ,u
        subd    #LEAST_LEAD
        cmpa    #PICTURE_END/256
        bge     card_list_done
        cmpd    <field_latest
        ble     raster@
        ldd     <field_latest
raster@ std     CARD_RASTER
        end_interrupt

; Dynamic: loads the sprite that is due, and the next only if it has fallen due meanwhile.
card_dynamic_interrupt
        begin_interrupt
load@   load_slot
        await_entry card_list_done
        lda     CARD_STATUS
        bita    #CARD_DUE
        bne     load@
        stu     <card_next
        end_interrupt

; Where each handler ends after the last entry of a list.
card_list_done
        await_field
        end_interrupt

; Zones: loads the sprites that start in the next band. One that reaches into it from the band
; above keeps its slot.
card_zone_interrupt
        begin_interrupt
        ldd     <field_band_end
        addd    <field_band
card_zone_fill equ *
        std     <field_band_end
        bra     test@
load@   load_slot
test@   ldx     ,u
        cmpx    <field_band_end
        blt     load@
        stu     <card_next
        ldd     <field_band_end
        cmpa    #PICTURE_END/256
        bhs     card_list_done
        subd    <field_lead
        std     CARD_RASTER
        end_interrupt
