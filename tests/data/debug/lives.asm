; Loses a life on each turn, and scores by the turn's number.
        org     $4000
start   lda     #3
        sta     lives
turn    inc     turns
        ldb     turns
        bsr     add_score
        dec     lives
        bne     turn
        rts

add_score
        clra
        addd    score
        std     score
        rts

score   fdb     0
turns   fcb     0
lives   rmb     1
        end     start
