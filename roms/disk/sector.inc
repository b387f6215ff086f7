; disk_sector: do what OPERATION, DRIVE, TRACK, SECTOR and BUFFER ask. It works with any DP.
; out:      DISK_STATUS. On the Dragon also B = DISK_STATUS, with C set and Z clear for an error.
disk_sector
                pshs    cc,d,dp,x,y,u
                clra
                tfr     a,dp
                lda     NMI_VECTOR
                ldx     NMI_VECTOR+1
                ldb     #TRIES
                pshs    d,x
                lda     #JMP_OPCODE
                ldx     #disk_command_over
                sta     NMI_VECTOR
                stx     NMI_VECTOR+1
                ldb     #NOT_READY
                lda     <DRIVE
                cmpa    #LAST_DRIVE
                bhi     done@
                lda     <OPERATION
                cmpa    #LAST_OPERATION
                bhi     done@
try@            bsr     disk_try
                bitb    #$FF-PROTECTED
                beq     done@
                dec     1,s
                beq     done@
                lda     #RESTORE_COMMAND
                bsr     disk_move_head
                bra     try@
done@           stb     <DISK_STATUS
                puls    d,x
                sta     NMI_VECTOR
                stx     NMI_VECTOR+1
                ifdef   COCO
                puls    cc,d,dp,x,y,u,pc
                else
                ldb     <DISK_STATUS
                stb     2,s
                puls    cc,d,dp,x,y,u
                pshs    b
                negb                    ; C is set unless it is 0
                puls    b,pc
                endc

; disk_move_head: give the controller the command in A, and wait for it.
; out:      B = error bits
disk_move_head
                ldb     #LATCH_RUNNING
                stb     LATCH
                ldx     #disk_ignore_nmi
                stx     NMI_VECTOR+1
                sta     FDC_COMMAND
                exg     a,a             ; the status takes 28 microseconds to follow
                exg     a,a
                exg     a,a
wait@           ldb     FDC_STATUS
                bitb    #BUSY
                bne     wait@
                ldx     #disk_command_over
                stx     NMI_VECTOR+1
                andb    #SEEK_ERRORS
                rts

disk_ignore_nmi
                rti

; disk_try: one try at the operation.
; out:      B = error bits
; clobbers: A, X, U
disk_try
                lda     #RESTORE_COMMAND
                ldb     <OPERATION
                beq     disk_move_head
                ifdef   COCO
                subb    #1              ; this one does nothing
                beq     done@
                endc
                ldb     #LATCH_RUNNING
                stb     LATCH
                ldb     <TRACK
                stb     FDC_DATA
                subb    FDC_TRACK
                beq     on_track@
                lda     #SEEK_COMMAND
                bsr     disk_move_head
                bne     done@
on_track@       lda     <OPERATION
                cmpa    #READ_OPERATION
                blo     done@
                ifdef   COCO
                pshs    cc
                orcc    #IRQ_MASK|FIRQ_MASK
                bsr     disk_transfer
                puls    cc
                else
; Only the controller may end a SYNC.
                lda     PIA0_CRA
                ldb     PIA0_CRB
                pshs    cc,d
                orcc    #IRQ_MASK|FIRQ_MASK
                anda    #$FF-C1_ENABLE
                andb    #$FF-C1_ENABLE
                sta     PIA0_CRA
                stb     PIA0_CRB
                lda     PIA1_CRB
                pshs    a
                ora     #C1_RISING|C1_ENABLE
                sta     PIA1_CRB
                bsr     disk_transfer
                lda     PIA1_DB
                puls    a
                sta     PIA1_CRB
                lda     1,s
                sta     PIA0_CRA
                lda     2,s
                sta     PIA0_CRB
                puls    cc,x
                endc
done@           rts

; disk_transfer: read or write the sector. Its loop ends with the controller's NMI.
; out:      B = error bits
disk_transfer
                ldx     <BUFFER
                ldb     <SECTOR
                lda     <OPERATION
                ifdef   COCO
                stb     FDC_SECTOR
                ldb     #LATCH_RUNNING|LATCH_HALT
                cmpa    #READ_OPERATION
                bne     write@
                lda     #READ_COMMAND
                sta     FDC_COMMAND
                stb     LATCH           ; the CPU is halted whenever no byte is ready
read@           lda     FDC_DATA
                sta     ,x+
                bra     read@
write@          lda     #WRITE_COMMAND
                sta     FDC_COMMAND
                stb     LATCH
byte@           lda     ,x+
                sta     FDC_DATA
                bra     byte@
                else
                clra
                cmpb    #SIDE_SECTORS
                bls     side@
                subb    #SIDE_SECTORS
                lda     #SECOND_SIDE
side@           stb     FDC_SECTOR
                ldb     PIA1_DB         ; each byte's request sets a flag, which this clears
                ldb     <OPERATION
                cmpb    #READ_OPERATION
                bne     write@
                ora     #READ_COMMAND
                sta     FDC_COMMAND
read@           sync
                ldb     PIA1_DB
                lda     FDC_DATA
                sta     ,x+
                bra     read@
write@          ora     #WRITE_COMMAND
                sta     FDC_COMMAND
byte@           lda     ,x+
                sync
                ldb     PIA1_DB
                sta     FDC_DATA
                bra     byte@
                endc

; disk_command_over: the NMI at the end of a transfer, which returns from disk_transfer.
disk_command_over
                leas    12,s
                ldb     FDC_STATUS
                andb    #SECTOR_ERRORS
                rts
