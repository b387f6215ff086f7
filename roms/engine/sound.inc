; Sound through the DAC. It is played while screen_flip waits, so it takes no time from a game.

LOUDEST         equ     15              ; a sound fades over this many frames at its end
NOISE_FACTOR    equ     141

; sound_play: start a sound in place of any other.
; in:       U = the sound
; clobbers: D, CC
; cycles:   26
sound_play
        ldd     ,u
        std     <sound_now
        ldd     2,u
        std     <sound_now+2
        rts

; Plays one frame of the sound, until the field sync flag is set. Clobbers D and CC.
sound_until_sync
        lda     <sound_now+SOUND_PERIOD
        adda    <sound_now+SOUND_SLIDE
        sta     <sound_now+SOUND_PERIOD
        lda     <sound_now+SOUND_FRAMES
        dec     <sound_now+SOUND_FRAMES
        cmpa    #LOUDEST
        bls     loud@
        lda     #LOUDEST
loud@   lsla
        lsla
        lsla
        sta     <sound_swing
        lda     PIA1_A
        pshs    a
edge@   lda     <sound_noise
        ldb     #NOISE_FACTOR           ; a generator of its own leaves random's sequence alone
        mul
        incb
        stb     <sound_noise
        sex
        anda    <sound_now+SOUND_NOISE
        coma                            ; noise misses half of its edges
        anda    <sound_swing
        eora    PIA1_A
        sta     PIA1_A
        ldb     <sound_now+SOUND_PERIOD
hold@   lda     PIA0_B_CONTROL
        bmi     done@
        decb
        bne     hold@
        bra     edge@
done@   puls    a
        sta     PIA1_A                  ; a level left behind would hum at the field rate
        rts
