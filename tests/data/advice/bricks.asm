* Bricks: bat, ball and wall, played by itself. A beginner's CoCo program, with habits and traps of
* its own for wyvern advise. It returns after 700 frames, with a checksum in SUM.

SCREEN	equ	$0E00
SUM	equ	$3000
FRAME	equ	$3002
LAST	equ	700

	org	$3800
start	orcc	#$50
	lda	#$C8
	sta	$FF22
	sta	$FFC5
	sta	$FFC7
	sta	$FFC9
	sta	$FFCB
	ldx	#SCREEN
wipe	clr	,x+
	cmpx	#SCREEN+3072
	bne	wipe
	ldd	#0
	std	SUM
	std	FRAME
	lda	#$7E
	sta	$010C
	ldx	#tick
	stx	$010D
	lda	#$35
	sta	$FF03
	lda	$FF02
	andcc	#$EF

main	lbsr	vsync
	lbsr	wall
	lbsr	ball
	lbsr	bat
	lbsr	score
	lbsr	check
	ldx	FRAME
	leax	1,x
	stx	FRAME
	ldx	FRAME
	cmpx	#LAST
	lbne	main
	orcc	#$50
	rts

tick	lda	$FF02		let the next one come
	inc	ticks
	rti

vsync	pshs	a
	clr	ticks
vs1	lda	ticks
	cmpa	#0
	beq	vs1
	puls	a
	rts

* Redraws one row of bricks a frame
wall	pshs	a,b,x,y,u
	ldb	FRAME+1
	andb	#3
	pshs	b
	lda	#8
	mul
	ldu	#bricks
	leau	d,u
	puls	b
	lda	#160
	mul
	addd	#SCREEN+8*32
	tfr	d,x
	lda	#8
	sta	count
wl1	tst	,u+
	beq	wl2
	ldy	#brick
	lbsr	put4
	lbra	wl3
wl2	lbsr	blank
wl3	tfr	x,d
	addd	#4
	tfr	d,x
	lda	count
	deca
	sta	count
	cmpa	#0
	lbne	wl1
	puls	a,b,x,y,u
	rts

put4	pshs	x
	pshs	b
	pshs	a
	lda	#4
	sta	rows
p41	lda	,y+
	sta	,x
	lda	,y+
	sta	1,x
	lda	,y+
	sta	2,x
	lda	,y+
	sta	3,x
	leax	32,x
	dec	rows
	bne	p41
	puls	a
	puls	b
	puls	x
	rts

blank	pshs	b,x
	ldb	#4
bl1	clr	,x
	clr	1,x
	clr	2,x
	clr	3,x
	leax	32,x
	decb
	cmpb	#0
	bne	bl1
	puls	b,x,pc

ball	pshs	d,x
	ldx	ballat
	clr	,x
	clr	32,x
	ldb	state
	aslb
	ldx	#states
	leax	b,x
	jsr	[,x]
	lda	bally
	ldb	ballx
	lbsr	addr
	stx	ballat
	lda	#$3C
colour	equ	*-1
	sta	,x
	sta	32,x
	puls	d,x,pc

states	fdb	falling,rising,stuck

falling	lbsr	side
	inc	bally
	lda	bally
	cmpa	#85
	bcs	fl9
	lda	#1
	sta	state
	lbsr	beep
fl9	rts

rising	lbsr	side
	dec	bally
	lda	bally
	cmpa	#28
	bhi	rs9
	lbsr	knock
	clr	state
	ldd	FRAME
	cmpd	#560
	blo	rs9
	stb	colour		late in the game the ball changes colour, and sticks
	lda	#2
	sta	state
rs9	rts

stuck	leas	2,s		draws no ball, by returning for its caller too
	clr	state
	puls	d,x,pc

side	lda	ballx
	adda	balldx
	cmpa	#31
	blo	sd1
	neg	balldx
	rts
sd1	sta	ballx
	rts

knock	ldb	ballx
	lsrb
	lsrb
	ldx	#bricks+32
kn1	leax	-8,x
	cmpx	#bricks
	blo	kn9
	tst	b,x
	beq	kn1
	clr	b,x
	lda	points
	adda	#1
	daa
	sta	points
kn9	rts

beep	pshs	a,b
	ldb	#6
bp1	lda	$FF20
	eora	#$FC
	sta	$FF20
	lbsr	pause
	decb
	cmpb	#0
	lbne	bp1
	puls	a,b,pc

pause	pshs	x
	ldx	#8
pa1	leax	-1,x
	cmpx	#0
	bne	pa1
	puls	x
	rts

* X = the byte at row A, column B
addr	pshs	a,b
	ldb	#32
	mul
	addd	#SCREEN
	tfr	d,x
	ldb	1,s
	andb	#31
	leax	b,x
	puls	a,b
	rts

bat	pshs	d,x,y
	ldx	batat
	lbsr	blank
	lda	#88
	ldb	ballx
	cmpb	#28
	blo	bt1
	ldb	#28
bt1	lbsr	addr
	stx	batat
	ldy	#paddle
	lbsr	put4
	puls	d,x,y
	rts

score	lda	points
	lsra
	lsra
	lsra
	lsra
	bne	sc1
	ldb	#$00
	fcb	$8C		skips the next two bytes
sc1	ldb	#$FF
	stb	SCREEN+64
	lda	points
	anda	#15
	ldx	#bar+30
	asla
	nega
	ldb	#$55
	ldu	#SCREEN+96
	jmp	a,x
bar	stb	14,u
	stb	13,u
	stb	12,u
	stb	11,u
	stb	10,u
	stb	9,u
	stb	8,u
	stb	7,u
	stb	6,u
	stb	5,u
	stb	4,u
	stb	3,u
	stb	2,u
	stb	1,u
	stb	,u
	rts

check	ldb	FRAME+1
	andb	#31
	ldx	#SCREEN
	abx
	ldd	SUM
ck1	addd	,x
	aslb
	rola
	adcb	#0
	leax	96,x
	cmpx	#SCREEN+3072
	blo	ck1
	std	SUM
	rts

brick	fcb	$FF,$FF,$FF,$FC,$EA,$AA,$AA,$AC,$EA,$AA,$AA,$AC,$FF,$FF,$FF,$FC
paddle	fcb	$15,$55,$55,$54,$55,$55,$55,$55,$55,$55,$55,$55,$15,$55,$55,$54
bricks	fcb	1,1,1,1,1,1,1,1,1,0,1,1,1,1,0,1,1,1,0,1,1,0,1,1,1,1,1,1,1,1,1,1
ballx	fcb	5
bally	fcb	40
balldx	fcb	1
state	fcb	0
points	fcb	0
ballat	fdb	SCREEN+40*32
batat	fdb	SCREEN+88*32
ticks	rmb	1
count	rmb	1
rows	rmb	1
	end	start
