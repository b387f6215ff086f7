; The free disk ROM. It has the sector routine of Disk BASIC or DragonDOS, behind [$C004], for one
; drive, and none of their commands or files. Define COCO for the CoCo's.
;
; It keeps nothing in memory between calls, so a program may use the disk system's workspace.

                include "boot/definitions.inc"

OPERATION       equ     $EA
DRIVE           equ     $EB
TRACK           equ     $EC
SECTOR          equ     $ED
BUFFER          equ     $EE             ; 2 bytes
DISK_STATUS     equ     $F0             ; 0, or the controller's error bits

READ_OPERATION  equ     2               ; 0 finds track 0
WRITE_OPERATION equ     3
TRIES           equ     3

BUSY            equ     $01             ; bits of the controller's status
SEEK_ERRORS     equ     $18
SECTOR_ERRORS   equ     $7C
PROTECTED       equ     $40
NOT_READY       equ     $80

                ifdef   COCO
FDC             equ     $FF48
LATCH           equ     $FF40
LATCH_RUNNING   equ     $29             ; drive 0, motor, double density and NMI
LATCH_HALT      equ     $80
RESTORE_COMMAND equ     $03             ; 30 ms a track
SEEK_COMMAND    equ     $17             ; the same, and check the track's number
READ_COMMAND    equ     $80
WRITE_COMMAND   equ     $A0
LAST_DRIVE      equ     0
LAST_OPERATION  equ     3
FIRST_PAGE      equ     $0E00
USR_VECTORS     equ     $095F
WARM_START      equ     $A0E2
NMI_FLAG        equ     $0982           ; for sector routines that programs bring
NMI_RETURN      equ     $0983
                else
FDC             equ     $FF40
LATCH           equ     $FF48
LATCH_RUNNING   equ     $24             ; the first drive, motor and NMI
RESTORE_COMMAND equ     $02             ; 20 ms a track
SEEK_COMMAND    equ     $16
READ_COMMAND    equ     $88
WRITE_COMMAND   equ     $A8
SECOND_SIDE     equ     $02
SIDE_SECTORS    equ     18
LAST_DRIVE      equ     1               ; 0 and 1 both mean the first
LAST_OPERATION  equ     4               ; a write that is not checked
FIRST_PAGE      equ     $0C00
USR_VECTORS     equ     $0683
WARM_START      equ     $B44F
                endc
FDC_COMMAND     equ     FDC
FDC_STATUS      equ     FDC
FDC_TRACK       equ     FDC+1
FDC_SECTOR      equ     FDC+2
FDC_DATA        equ     FDC+3

                org     CARTRIDGE
                setdp   0

                fdb     DISK_ROM_MARK
                bra     disk_start
; The rest of the table leads to the real ROM's addresses, so that a call stops and names those.
                ifdef   COCO
                fdb     disk_sector_D75F,OPERATION,$DF4C,$DF00
                else
                fdb     disk_sector_C169,OPERATION,$C7BE,$C87C,$CF14,$CE79,$CEBB,$CED1,$C991,$CB59
                fdb     $D14D,$CFB6,$D781,$D7A5,$D1D4,$D247,$C734,$D30A,$D2FA
                endc

; disk_start: move the graphics pages and BASIC's program up, as the disk system does.
disk_start
                ldx     #FIRST_PAGE
                stx     <$BA
                stx     <$BC
                leax    $0600,x
                stx     <$B7
                ldx     #FIRST_PAGE+4*$0600+1
                stx     <$19
                leax    2,x
                stx     <$1B
                stx     <$1D
                stx     <$1F
                ldx     <$B0
                ldu     #USR_VECTORS
                stu     <$B0
usr@            ldd     ,x++
                std     ,u++
                cmpu    #USR_VECTORS+20
                blo     usr@
                ifdef   COCO
                clr     NMI_FLAG
                lda     #JMP_OPCODE
                ldx     #disk_nmi
                sta     NMI_VECTOR
                stx     NMI_VECTOR+1
                endc
                jmp     WARM_START

                ifdef   COCO
; disk_nmi: if NMI_FLAG is set, clear it and go on at [NMI_RETURN].
disk_nmi
                lda     NMI_FLAG
                beq     done@
                ldx     NMI_RETURN
                stx     10,s
                clr     NMI_FLAG
done@           rti
                else
                fill    LOCK_UP_OPCODE,$C169-*
disk_sector_C169
                jmp     disk_sector
                endc

                include "sector.inc"

                ifdef   COCO
                fill    LOCK_UP_OPCODE,$D66C-*
disk_sector_D66C                        ; Disk BASIC 1.0's address
                jmp     disk_sector
                fill    LOCK_UP_OPCODE,$D75F-*
disk_sector_D75F
                jmp     disk_sector
                endc
                fill    LOCK_UP_OPCODE,$E000-*
