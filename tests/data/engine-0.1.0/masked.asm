; masked: 2 pre-shifted frames of 12x12, made by wyvern's sprite compiler.
masked_frames equ 2

; Each image in turn, for ever.
masked_animation
        fcb     4
        fdb     masked_0
        fcb     4
        fdb     masked_1
        fcb     0
        fdb     masked_animation

; The engine's image of frame 0.
masked_0
        fdb     $0AA0,$0000     ; y and x limits
        fcb     12,12,1
        fdb     masked_0_data

; 384 bytes.
masked_0_data
; The mask at shift 0
        fcb     $0F,$FF,$CF,$FF
        fcb     $00,$FF,$0F,$FF
        fcb     $C0,$0C,$03,$FF
        fcb     $C0,$0C,$00,$FF
        fcb     $F0,$00,$00,$FF
        fcb     $3C,$00,$33,$FF
        fcb     $3C,$00,$3F,$FF
        fcb     $00,$00,$0F,$FF
        fcb     $C0,$00,$0F,$FF
        fcb     $F0,$00,$3F,$FF
        fcb     $FC,$30,$FF,$FF
        fcb     $FC,$0C,$3F,$FF
; The pixels
        fcb     $F0,$00,$10,$00
        fcb     $FF,$00,$50,$00
        fcb     $37,$F0,$00,$00
        fcb     $3D,$F0,$30,$00
        fcb     $0F,$7C,$00,$00
        fcb     $C3,$DC,$04,$00
        fcb     $00,$F0,$40,$00
        fcb     $00,$01,$50,$00
        fcb     $00,$05,$50,$00
        fcb     $00,$15,$40,$00
        fcb     $00,$00,$00,$00
        fcb     $01,$51,$40,$00
; The mask at shift 1
        fcb     $C3,$FF,$F3,$FF
        fcb     $C0,$3F,$C3,$FF
        fcb     $F0,$03,$00,$FF
        fcb     $F0,$03,$00,$3F
        fcb     $FC,$00,$00,$3F
        fcb     $CF,$00,$0C,$FF
        fcb     $CF,$00,$0F,$FF
        fcb     $C0,$00,$03,$FF
        fcb     $F0,$00,$03,$FF
        fcb     $FC,$00,$0F,$FF
        fcb     $FF,$0C,$3F,$FF
        fcb     $FF,$03,$0F,$FF
; The pixels
        fcb     $3C,$00,$04,$00
        fcb     $3F,$C0,$14,$00
        fcb     $0D,$FC,$00,$00
        fcb     $0F,$7C,$0C,$00
        fcb     $03,$DF,$00,$00
        fcb     $30,$F7,$01,$00
        fcb     $00,$3C,$10,$00
        fcb     $00,$00,$54,$00
        fcb     $00,$01,$54,$00
        fcb     $00,$05,$50,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$54,$50,$00
; The mask at shift 2
        fcb     $F0,$FF,$FC,$FF
        fcb     $F0,$0F,$F0,$FF
        fcb     $FC,$00,$C0,$3F
        fcb     $FC,$00,$C0,$0F
        fcb     $FF,$00,$00,$0F
        fcb     $F3,$C0,$03,$3F
        fcb     $F3,$C0,$03,$FF
        fcb     $F0,$00,$00,$FF
        fcb     $FC,$00,$00,$FF
        fcb     $FF,$00,$03,$FF
        fcb     $FF,$C3,$0F,$FF
        fcb     $FF,$C0,$C3,$FF
; The pixels
        fcb     $0F,$00,$01,$00
        fcb     $0F,$F0,$05,$00
        fcb     $03,$7F,$00,$00
        fcb     $03,$DF,$03,$00
        fcb     $00,$F7,$C0,$00
        fcb     $0C,$3D,$C0,$40
        fcb     $00,$0F,$04,$00
        fcb     $00,$00,$15,$00
        fcb     $00,$00,$55,$00
        fcb     $00,$01,$54,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$15,$14,$00
; The mask at shift 3
        fcb     $FC,$3F,$FF,$3F
        fcb     $FC,$03,$FC,$3F
        fcb     $FF,$00,$30,$0F
        fcb     $FF,$00,$30,$03
        fcb     $FF,$C0,$00,$03
        fcb     $FC,$F0,$00,$CF
        fcb     $FC,$F0,$00,$FF
        fcb     $FC,$00,$00,$3F
        fcb     $FF,$00,$00,$3F
        fcb     $FF,$C0,$00,$FF
        fcb     $FF,$F0,$C3,$FF
        fcb     $FF,$F0,$30,$FF
; The pixels
        fcb     $03,$C0,$00,$40
        fcb     $03,$FC,$01,$40
        fcb     $00,$DF,$C0,$00
        fcb     $00,$F7,$C0,$C0
        fcb     $00,$3D,$F0,$00
        fcb     $03,$0F,$70,$10
        fcb     $00,$03,$C1,$00
        fcb     $00,$00,$05,$40
        fcb     $00,$00,$15,$40
        fcb     $00,$00,$55,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$05,$45,$00

; The engine's image of frame 1.
masked_1
        fdb     $0AA0,$0000     ; y and x limits
        fcb     12,12,1
        fdb     masked_1_data

; 384 bytes.
masked_1_data
; The mask at shift 0
        fcb     $FF,$FF,$CF,$FF
        fcb     $FF,$FF,$0F,$FF
        fcb     $FF,$FC,$03,$FF
        fcb     $FF,$FC,$00,$FF
        fcb     $FF,$0C,$00,$FF
        fcb     $3C,$00,$33,$FF
        fcb     $00,$00,$3F,$FF
        fcb     $00,$00,$0F,$FF
        fcb     $C0,$00,$0F,$FF
        fcb     $C0,$00,$3F,$FF
        fcb     $00,$F0,$FF,$FF
        fcb     $0F,$FC,$3F,$FF
; The pixels
        fcb     $00,$00,$10,$00
        fcb     $00,$00,$50,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$00,$30,$00
        fcb     $00,$00,$00,$00
        fcb     $C0,$00,$04,$00
        fcb     $0F,$FC,$40,$00
        fcb     $3F,$7C,$50,$00
        fcb     $3D,$FD,$50,$00
        fcb     $37,$F5,$40,$00
        fcb     $FF,$00,$00,$00
        fcb     $F0,$01,$40,$00
; The mask at shift 1
        fcb     $FF,$FF,$F3,$FF
        fcb     $FF,$FF,$C3,$FF
        fcb     $FF,$FF,$00,$FF
        fcb     $FF,$FF,$00,$3F
        fcb     $FF,$C3,$00,$3F
        fcb     $CF,$00,$0C,$FF
        fcb     $C0,$00,$0F,$FF
        fcb     $C0,$00,$03,$FF
        fcb     $F0,$00,$03,$FF
        fcb     $F0,$00,$0F,$FF
        fcb     $C0,$3C,$3F,$FF
        fcb     $C3,$FF,$0F,$FF
; The pixels
        fcb     $00,$00,$04,$00
        fcb     $00,$00,$14,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$00,$0C,$00
        fcb     $00,$00,$00,$00
        fcb     $30,$00,$01,$00
        fcb     $03,$FF,$10,$00
        fcb     $0F,$DF,$14,$00
        fcb     $0F,$7F,$54,$00
        fcb     $0D,$FD,$50,$00
        fcb     $3F,$C0,$00,$00
        fcb     $3C,$00,$50,$00
; The mask at shift 2
        fcb     $FF,$FF,$FC,$FF
        fcb     $FF,$FF,$F0,$FF
        fcb     $FF,$FF,$C0,$3F
        fcb     $FF,$FF,$C0,$0F
        fcb     $FF,$F0,$C0,$0F
        fcb     $F3,$C0,$03,$3F
        fcb     $F0,$00,$03,$FF
        fcb     $F0,$00,$00,$FF
        fcb     $FC,$00,$00,$FF
        fcb     $FC,$00,$03,$FF
        fcb     $F0,$0F,$0F,$FF
        fcb     $F0,$FF,$C3,$FF
; The pixels
        fcb     $00,$00,$01,$00
        fcb     $00,$00,$05,$00
        fcb     $00,$00,$00,$00
        fcb     $00,$00,$03,$00
        fcb     $00,$00,$00,$00
        fcb     $0C,$00,$00,$40
        fcb     $00,$FF,$C4,$00
        fcb     $03,$F7,$C5,$00
        fcb     $03,$DF,$D5,$00
        fcb     $03,$7F,$54,$00
        fcb     $0F,$F0,$00,$00
        fcb     $0F,$00,$14,$00
; The mask at shift 3
        fcb     $FF,$FF,$FF,$3F
        fcb     $FF,$FF,$FC,$3F
        fcb     $FF,$FF,$F0,$0F
        fcb     $FF,$FF,$F0,$03
        fcb     $FF,$FC,$30,$03
        fcb     $FC,$F0,$00,$CF
        fcb     $FC,$00,$00,$FF
        fcb     $FC,$00,$00,$3F
        fcb     $FF,$00,$00,$3F
        fcb     $FF,$00,$00,$FF
        fcb     $FC,$03,$C3,$FF
        fcb     $FC,$3F,$F0,$FF
; The pixels
        fcb     $00,$00,$00,$40
        fcb     $00,$00,$01,$40
        fcb     $00,$00,$00,$00
        fcb     $00,$00,$00,$C0
        fcb     $00,$00,$00,$00
        fcb     $03,$00,$00,$10
        fcb     $00,$3F,$F1,$00
        fcb     $00,$FD,$F1,$40
        fcb     $00,$F7,$F5,$40
        fcb     $00,$DF,$D5,$00
        fcb     $03,$FC,$00,$00
        fcb     $03,$C0,$05,$00
