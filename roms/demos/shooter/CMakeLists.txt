wyvern_art(actors.art)
wyvern_art(scenery.art)
wyvern_rom(shooter SOURCE shooter.asm DEMO ART actors scenery
           DESCRIPTION "A shooter that plays itself. Take over with the arrows and space, or the joystick")
