; flyer: 2 compiled frames of 12x12, made by wyvern's sprite compiler.
flyer_frames equ 2

; Each image in turn, for ever.
flyer_animation
        fcb     4
        fdb     flyer_0
        fcb     4
        fdb     flyer_1
        fcb     0
        fdb     flyer_animation

; The engine's image of frame 0.
flyer_0
        fdb     $0AA0,$1D40     ; y and x limits
        fcb     12,12,0
        fdb     flyer_0_data
        fdb     flyer_0_0
        fdb     flyer_0_1
        fdb     flyer_0_2
        fdb     flyer_0_3

; 72 bytes.
flyer_0_data
; The mask at shift 0
        fcb     $0F,$FF,$CF
        fcb     $00,$FF,$0F
        fcb     $C0,$0C,$03
        fcb     $C0,$0C,$00
        fcb     $F0,$00,$00
        fcb     $3C,$00,$33
        fcb     $3C,$00,$3F
        fcb     $00,$00,$0F
        fcb     $C0,$00,$0F
        fcb     $F0,$00,$3F
        fcb     $FC,$30,$FF
        fcb     $FC,$0C,$3F
; The pixels
        fcb     $F0,$00,$10
        fcb     $FF,$00,$50
        fcb     $37,$F0,$00
        fcb     $3D,$F0,$30
        fcb     $0F,$7C,$00
        fcb     $C3,$DC,$04
        fcb     $00,$F0,$40
        fcb     $00,$01,$50
        fcb     $00,$05,$50
        fcb     $00,$15,$40
        fcb     $00,$00,$00
        fcb     $01,$51,$40

; The engine's image of frame 1.
flyer_1
        fdb     $0AA0,$1D40     ; y and x limits
        fcb     12,12,0
        fdb     flyer_1_data
        fdb     flyer_1_0
        fdb     flyer_1_1
        fdb     flyer_1_2
        fdb     flyer_1_3

; 72 bytes.
flyer_1_data
; The mask at shift 0
        fcb     $FF,$FF,$CF
        fcb     $FF,$FF,$0F
        fcb     $FF,$FC,$03
        fcb     $FF,$FC,$00
        fcb     $FF,$0C,$00
        fcb     $3C,$00,$33
        fcb     $00,$00,$3F
        fcb     $00,$00,$0F
        fcb     $C0,$00,$0F
        fcb     $C0,$00,$3F
        fcb     $00,$F0,$FF
        fcb     $0F,$FC,$3F
; The pixels
        fcb     $00,$00,$10
        fcb     $00,$00,$50
        fcb     $00,$00,$00
        fcb     $00,$00,$30
        fcb     $00,$00,$00
        fcb     $C0,$00,$04
        fcb     $0F,$FC,$40
        fcb     $3F,$7C,$50
        fcb     $3D,$FD,$50
        fcb     $37,$F5,$40
        fcb     $FF,$00,$00
        fcb     $F0,$01,$40

        fdb     307             ; cycles, for racing the beam

; flyer_0_0: draw frame 0 at shift 0.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   307, from entry through RTS
; bytes:    196
flyer_0_0
        ldd     #$FF0F          ; 3
        sta     32,u            ; 5
        leax    34,u            ; 5
        andb    ,x              ; 4
        orb     #$50            ; 2
        stb     ,x              ; 4
        ldd     #$0FC0          ; 3
        abx                     ; 3
        anda    ,x              ; 4
        ora     #$50            ; 2
        sta     ,x              ; 4
        orb     -32,x           ; 5
        andb    #$7F            ; 2
        stb     -32,x           ; 5
        ldd     #$3CF0          ; 3
        anda    -34,x           ; 5
        std     -34,x           ; 6
        orb     32,x            ; 5
        andb    #$5F            ; 2
        stb     32,x            ; 5
        ldd     #$0001          ; 3
        std     -2,x            ; 6
        orb     126,x           ; 5
        andb    #$FD            ; 2
        stb     126,x           ; 5
        sta     -96,x           ; 5
        ldd     #$153F          ; 3
        andb    64,x            ; 5
        orb     #$40            ; 2
        std     63,x            ; 6
        ldd     #$30F0          ; 3
        sta     -128,x          ; 5
        ora     2,u             ; 5
        anda    #$DF            ; 2
        sta     2,u             ; 5
        orb     ,u              ; 4
        stb     ,u              ; 4
        ldd     65,u            ; 6
        anda    #$0C            ; 2
        andb    #$03            ; 2
        ora     #$F0            ; 2
        std     65,u            ; 6
        ldd     #$C3DC          ; 3
        ora     -66,x           ; 5
        std     -66,x           ; 6
        ldd     #$C005          ; 3
        anda    30,x            ; 5
        std     30,x            ; 6
        ldd     127,x           ; 6
        anda    #$0C            ; 2
        andb    #$3F            ; 2
        addd    #$5140          ; 4
        std     127,x           ; 6
        ldd     96,u            ; 6
        anda    #$C0            ; 2
        andb    #$0C            ; 2
        addd    #$3DF0          ; 4
        std     96,u            ; 6
        ldd     #$0F7C          ; 3
        ora     -98,x           ; 5
        std     -98,x           ; 6
        ldd     #$33F0          ; 3
        anda    -64,x           ; 5
        ora     #$04            ; 2
        sta     -64,x           ; 5
        andb    62,x            ; 5
        stb     62,x            ; 5
        lda     #$C0            ; 2
        anda    64,u            ; 5
        ora     #$37            ; 2
        sta     64,u            ; 5
        ldd     94,x            ; 6
        anda    #$FC            ; 2
        andb    #$30            ; 2
        std     94,x            ; 6
        rts                     ; 5

        fdb     314             ; cycles, for racing the beam

; flyer_0_1: draw frame 0 at shift 1.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   314, from entry through RTS
; bytes:    197
flyer_0_1
        leax    32,u            ; 5
        ldd     #$3FE0          ; 3
        ora     ,x              ; 4
        sta     ,x              ; 4
        abx                     ; 3
        ldd     #$F001          ; 3
        anda    ,x              ; 4
        std     ,x              ; 5
        orb     -94,x           ; 5
        andb    #$0D            ; 2
        stb     -94,x           ; 5
        ldd     #$30F7          ; 3
        ora     -96,x           ; 5
        std     -96,x           ; 6
        andb    2,u             ; 5
        orb     #$04            ; 2
        stb     2,u             ; 5
        ldd     #$0003          ; 3
        sta     66,u            ; 5
        andb    -30,x           ; 5
        orb     #$54            ; 2
        std     -31,x           ; 6
        ldb     #$3F            ; 2
        andb    -125,x          ; 5
        std     -126,x          ; 6
        ldd     #$3C0F          ; 3
        andb    -62,x           ; 5
        orb     #$10            ; 2
        std     -63,x           ; 6
        ora     ,u              ; 4
        sta     ,u              ; 4
        ldd     #$050F          ; 3
        andb    34,x            ; 5
        orb     #$50            ; 2
        std     33,x            ; 6
        ldd     #$0C3F          ; 3
        andb    99,u            ; 5
        std     98,u            ; 6
        ldd     97,x            ; 6
        anda    #$03            ; 2
        andb    #$0F            ; 2
        addd    #$5450          ; 4
        std     97,x            ; 6
        ldd     #$03DF          ; 3
        ora     -128,x          ; 5
        std     -128,x          ; 6
        ldd     64,u            ; 6
        anda    #$F0            ; 2
        ora     #$0D            ; 2
        orb     #$FC            ; 2
        std     64,u            ; 6
        ldd     96,u            ; 6
        andb    #$03            ; 2
        ora     #$0F            ; 2
        orb     #$7C            ; 2
        std     96,u            ; 6
        ldd     33,u            ; 6
        andb    #$C3            ; 2
        ora     #$C0            ; 2
        orb     #$14            ; 2
        std     33,u            ; 6
        ldd     #$CFFC          ; 3
        anda    -64,x           ; 5
        sta     -64,x           ; 5
        andb    32,x            ; 5
        stb     32,x            ; 5
        ldd     #$C003          ; 3
        anda    -32,x           ; 5
        sta     -32,x           ; 5
        andb    2,x             ; 5
        orb     #$54            ; 2
        stb     2,x             ; 5
        ldd     65,x            ; 6
        anda    #$0C            ; 2
        andb    #$3F            ; 2
        std     65,x            ; 6
        rts                     ; 5

        fdb     304             ; cycles, for racing the beam

; flyer_0_2: draw frame 0 at shift 2.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   304, from entry through RTS
; bytes:    190
flyer_0_2
        leax    64,u            ; 5
        ldd     #$037F          ; 3
        ora     ,x              ; 4
        std     ,x              ; 5
        ldd     #$F7C0          ; 3
        std     65,x            ; 6
        abx                     ; 3
        ldd     #$FC00          ; 3
        anda    ,x              ; 4
        std     ,x              ; 5
        lda     #$F0            ; 2
        anda    -32,x           ; 5
        std     -32,x           ; 6
        ldd     #$0F55          ; 3
        ora     32,u            ; 5
        sta     32,u            ; 5
        stb     2,x             ; 5
        ldd     #$0103          ; 3
        andb    34,x            ; 5
        orb     #$54            ; 2
        std     33,x            ; 6
        ora     2,u             ; 5
        anda    #$FD            ; 2
        sta     2,u             ; 5
        ldd     65,x            ; 6
        anda    #$C3            ; 2
        andb    #$0F            ; 2
        std     65,x            ; 6
        ldd     #$F315          ; 3
        anda    -64,x           ; 5
        sta     -64,x           ; 5
        stb     -30,x           ; 5
        ldd     -94,x           ; 6
        anda    #$03            ; 2
        andb    #$3F            ; 2
        addd    #$C040          ; 4
        std     -94,x           ; 6
        ldd     -63,x           ; 6
        anda    #$C0            ; 2
        andb    #$03            ; 2
        addd    #$0F04          ; 4
        std     -63,x           ; 6
        ldd     66,u            ; 6
        anda    #$C0            ; 2
        andb    #$3F            ; 2
        std     66,u            ; 6
        ldd     #$0F0F          ; 3
        anda    -125,x          ; 5
        sta     -125,x          ; 5
        orb     ,u              ; 4
        stb     ,u              ; 4
        ldd     -96,x           ; 6
        andb    #$C0            ; 2
        ora     #$0C            ; 2
        orb     #$3D            ; 2
        std     -96,x           ; 6
        ldd     #$03DF          ; 3
        ora     96,u            ; 5
        std     96,u            ; 6
        ldd     33,u            ; 6
        andb    #$F0            ; 2
        ora     #$F0            ; 2
        orb     #$05            ; 2
        std     33,u            ; 6
        ldd     97,x            ; 6
        anda    #$C0            ; 2
        andb    #$C3            ; 2
        addd    #$1514          ; 4
        std     97,x            ; 6
        ldd     98,u            ; 6
        anda    #$C0            ; 2
        andb    #$0F            ; 2
        ora     #$03            ; 2
        std     98,u            ; 6
        rts                     ; 5

        fdb     307             ; cycles, for racing the beam

; flyer_0_3: draw frame 0 at shift 3.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   307, from entry through RTS
; bytes:    193
flyer_0_3
        ldd     #$F73F          ; 3
        sta     97,u            ; 5
        andb    3,u             ; 5
        orb     #$40            ; 2
        stb     3,u             ; 5
        leax    66,u            ; 5
        ldd     ,x              ; 5
        anda    #$30            ; 2
        andb    #$0F            ; 2
        ora     #$C0            ; 2
        std     ,x              ; 5
        ldd     #$F003          ; 3
        andb    65,x            ; 5
        std     64,x            ; 6
        anda    63,x            ; 5
        ora     #$3D            ; 2
        sta     63,x            ; 5
        ldd     #$3FC1          ; 3
        abx                     ; 3
        anda    ,x              ; 4
        ora     #$40            ; 2
        sta     ,x              ; 4
        stb     -65,x           ; 5
        ldd     #$70DF          ; 3
        stb     65,u            ; 5
        andb    -96,x           ; 5
        orb     #$10            ; 2
        std     -97,x           ; 6
        ldd     #$C055          ; 3
        anda    30,x            ; 5
        std     30,x            ; 6
        ldd     #$053F          ; 3
        andb    -32,x           ; 5
        orb     #$40            ; 2
        std     -33,x           ; 6
        ldd     -99,x           ; 6
        ora     #$03            ; 2
        orb     #$0F            ; 2
        std     -99,x           ; 6
        ldd     #$FC00          ; 3
        anda    -35,x           ; 5
        std     -35,x           ; 6
        ldd     #$0015          ; 3
        std     -2,x            ; 6
        ldd     98,u            ; 6
        anda    #$30            ; 2
        andb    #$03            ; 2
        addd    #$C0C0          ; 4
        std     98,u            ; 6
        ldd     62,x            ; 6
        anda    #$F0            ; 2
        andb    #$C3            ; 2
        std     62,x            ; 6
        ldd     32,u            ; 6
        ora     #$03            ; 2
        orb     #$FC            ; 2
        std     32,u            ; 6
        ldd     -67,x           ; 6
        anda    #$FC            ; 2
        andb    #$F0            ; 2
        orb     #$03            ; 2
        std     -67,x           ; 6
        ldd     34,u            ; 6
        anda    #$FC            ; 2
        andb    #$3F            ; 2
        addd    #$0140          ; 4
        std     34,u            ; 6
        ldd     94,x            ; 6
        anda    #$F0            ; 2
        andb    #$30            ; 2
        addd    #$0545          ; 4
        std     94,x            ; 6
        ldd     ,u              ; 5
        ora     #$03            ; 2
        orb     #$C0            ; 2
        std     ,u              ; 5
        rts                     ; 5

        fdb     252             ; cycles, for racing the beam

; flyer_1_0: draw frame 1 at shift 0.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   252, from entry through RTS
; bytes:    160
flyer_1_0
        ldd     #$FC30          ; 3
        anda    97,u            ; 5
        std     97,u            ; 6
        leax    2,u             ; 5
        orb     ,x              ; 4
        andb    #$DF            ; 2
        stb     ,x              ; 4
        ldd     #$0FE0          ; 3
        abx                     ; 3
        anda    ,x              ; 4
        ora     #$50            ; 2
        sta     ,x              ; 4
        andb    62,x            ; 5
        orb     #$37            ; 2
        stb     62,x            ; 5
        ldd     #$FD0F          ; 3
        andb    32,x            ; 5
        orb     #$50            ; 2
        std     31,x            ; 6
        anda    30,x            ; 5
        ora     #$3D            ; 2
        sta     30,x            ; 5
        ldd     #$3F7C          ; 3
        std     -2,x            ; 6
        andb    -66,x           ; 5
        orb     #$C0            ; 2
        stb     -66,x           ; 5
        anda    -32,x           ; 5
        ora     #$40            ; 2
        sta     -32,x           ; 5
        ldd     #$0FFC          ; 3
        std     -34,x           ; 6
        anda    34,u            ; 5
        ora     #$50            ; 2
        sta     34,u            ; 5
        ldd     #$F53F          ; 3
        andb    64,x            ; 5
        orb     #$40            ; 2
        std     63,x            ; 6
        ldd     #$FFF0          ; 3
        andb    95,x            ; 5
        std     94,x            ; 6
        ldd     65,u            ; 6
        anda    #$FC            ; 2
        andb    #$03            ; 2
        std     65,u            ; 6
        ldd     127,x           ; 6
        anda    #$FC            ; 2
        andb    #$3F            ; 2
        addd    #$0140          ; 4
        std     127,x           ; 6
        ldd     #$0C00          ; 3
        anda    -97,x           ; 5
        std     -97,x           ; 6
        ldd     #$F033          ; 3
        ora     126,x           ; 5
        sta     126,x           ; 5
        clra                    ; 2
        andb    -64,x           ; 5
        orb     #$04            ; 2
        std     -65,x           ; 6
        rts                     ; 5

        fdb     276             ; cycles, for racing the beam

; flyer_1_1: draw frame 1 at shift 1.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   276, from entry through RTS
; bytes:    178
flyer_1_1
        ldd     #$0C3F          ; 3
        andb    99,u            ; 5
        std     98,u            ; 6
        leax    2,u             ; 5
        ora     ,x              ; 4
        anda    #$F7            ; 2
        sta     ,x              ; 4
        ldd     #$0FFE          ; 3
        abx                     ; 3
        ora     ,x              ; 4
        sta     ,x              ; 4
        ldd     #$FD0F          ; 3
        andb    34,x            ; 5
        orb     #$50            ; 2
        std     33,x            ; 6
        anda    32,x            ; 5
        ora     #$0D            ; 2
        sta     32,x            ; 5
        ldd     #$C0FF          ; 3
        anda    -64,x           ; 5
        ora     #$03            ; 2
        std     -64,x           ; 6
        ldd     #$3000          ; 3
        ora     -96,x           ; 5
        std     -96,x           ; 6
        stb     66,u            ; 5
        lda     #$C3            ; 2
        anda    -127,x          ; 5
        std     -127,x          ; 6
        ldd     #$7F03          ; 3
        andb    2,x             ; 5
        orb     #$54            ; 2
        std     1,x             ; 6
        ldd     65,x            ; 6
        anda    #$3C            ; 2
        andb    #$3F            ; 2
        ora     #$C0            ; 2
        std     65,x            ; 6
        ldd     #$DF03          ; 3
        andb    -30,x           ; 5
        orb     #$14            ; 2
        std     -31,x           ; 6
        ldd     #$3C3F          ; 3
        ora     96,x            ; 5
        sta     96,x            ; 5
        orb     64,x            ; 5
        stb     64,x            ; 5
        ldd     #$0FC0          ; 3
        anda    -62,x           ; 5
        ora     #$10            ; 2
        sta     -62,x           ; 5
        andb    -32,x           ; 5
        orb     #$0F            ; 2
        stb     -32,x           ; 5
        ldd     #$C33F          ; 3
        anda    34,u            ; 5
        ora     #$14            ; 2
        sta     34,u            ; 5
        andb    -125,x          ; 5
        stb     -125,x          ; 5
        ldd     #$0C0F          ; 3
        anda    -94,x           ; 5
        ora     #$01            ; 2
        sta     -94,x           ; 5
        andb    98,x            ; 5
        orb     #$50            ; 2
        stb     98,x            ; 5
        rts                     ; 5

        fdb     284             ; cycles, for racing the beam

; flyer_1_2: draw frame 1 at shift 2.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   284, from entry through RTS
; bytes:    182
flyer_1_2
        leax    2,u             ; 5
        ldd     #$FCFE          ; 3
        anda    ,x              ; 4
        ora     #$01            ; 2
        sta     ,x              ; 4
        abx                     ; 3
        ldd     #$03DF          ; 3
        ora     ,x              ; 4
        std     ,x              ; 5
        ldd     #$C5D5          ; 3
        sta     -30,x           ; 5
        stb     2,x             ; 5
        ldd     #$F0F7          ; 3
        anda    -32,x           ; 5
        ora     #$03            ; 2
        std     -32,x           ; 6
        ldd     #$7F03          ; 3
        andb    34,x            ; 5
        orb     #$54            ; 2
        std     33,x            ; 6
        ldd     #$F0FF          ; 3
        anda    -64,x           ; 5
        std     -64,x           ; 6
        ldd     -127,x          ; 6
        anda    #$F0            ; 2
        andb    #$C0            ; 2
        std     -127,x          ; 6
        ldd     66,u            ; 6
        anda    #$C0            ; 2
        andb    #$3F            ; 2
        std     66,u            ; 6
        ldd     65,x            ; 6
        andb    #$0F            ; 2
        ora     #$F0            ; 2
        std     65,x            ; 6
        ldd     #$0F0F          ; 3
        ora     96,x            ; 5
        sta     96,x            ; 5
        andb    -125,x          ; 5
        stb     -125,x          ; 5
        ldd     #$0303          ; 3
        ora     32,x            ; 5
        sta     32,x            ; 5
        andb    -62,x           ; 5
        orb     #$C4            ; 2
        stb     -62,x           ; 5
        ldd     98,u            ; 6
        anda    #$C0            ; 2
        andb    #$0F            ; 2
        ora     #$03            ; 2
        std     98,u            ; 6
        ldd     -96,x           ; 6
        andb    #$C0            ; 2
        ora     #$0C            ; 2
        std     -96,x           ; 6
        ldd     #$0FC3          ; 3
        ora     64,x            ; 5
        sta     64,x            ; 5
        andb    98,x            ; 5
        orb     #$14            ; 2
        stb     98,x            ; 5
        lda     #$F0            ; 2
        anda    34,u            ; 5
        ora     #$05            ; 2
        sta     34,u            ; 5
        ldd     -94,x           ; 6
        anda    #$03            ; 2
        andb    #$3F            ; 2
        orb     #$40            ; 2
        std     -94,x           ; 6
        rts                     ; 5

        fdb     273             ; cycles, for racing the beam

; flyer_1_3: draw frame 1 at shift 3.
; in:       U = the screen byte that holds the top left pixel
; clobbers: D, X, CC
; stack:    return address only; safe with interrupts on
; cycles:   273, from entry through RTS
; bytes:    170
flyer_1_3
        leax    3,u             ; 5
        ldd     #$3FE0          ; 3
        anda    ,x              ; 4
        ora     #$40            ; 2
        sta     ,x              ; 4
        abx                     ; 3
        ldd     #$F13F          ; 3
        andb    ,x              ; 4
        orb     #$40            ; 2
        std     -1,x            ; 6
        sta     -33,x           ; 5
        anda    127,x           ; 5
        ora     #$05            ; 2
        sta     127,x           ; 5
        ldd     #$FC3F          ; 3
        anda    -35,x           ; 5
        std     -35,x           ; 6
        andb    32,x            ; 5
        orb     #$40            ; 2
        stb     32,x            ; 5
        ldd     #$F7F5          ; 3
        std     30,x            ; 6
        ldd     #$FCFD          ; 3
        anda    -3,x            ; 5
        std     -3,x            ; 6
        ldd     #$DFD5          ; 3
        std     62,x            ; 6
        ldd     98,u            ; 6
        anda    #$F0            ; 2
        andb    #$03            ; 2
        orb     #$C0            ; 2
        std     98,u            ; 6
        ldd     94,x            ; 6
        andb    #$C3            ; 2
        ora     #$FC            ; 2
        std     94,x            ; 6
        ldd     -98,x           ; 6
        anda    #$FC            ; 2
        andb    #$30            ; 2
        std     -98,x           ; 6
        ldd     #$00CF          ; 3
        andb    -64,x           ; 5
        orb     #$10            ; 2
        std     -65,x           ; 6
        ldd     34,u            ; 6
        anda    #$FC            ; 2
        andb    #$3F            ; 2
        addd    #$0140          ; 4
        std     34,u            ; 6
        ldd     66,u            ; 6
        anda    #$F0            ; 2
        andb    #$0F            ; 2
        std     66,u            ; 6
        ldd     125,x           ; 6
        ora     #$03            ; 2
        orb     #$C0            ; 2
        std     125,x           ; 6
        ldd     #$0303          ; 3
        ora     93,x            ; 5
        sta     93,x            ; 5
        andb    -96,x           ; 5
        stb     -96,x           ; 5
        ldd     -67,x           ; 6
        andb    #$F0            ; 2
        ora     #$03            ; 2
        std     -67,x           ; 6
        rts                     ; 5
