wyvern_art(actors.art)
wyvern_art(scenery.art)
wyvern_rom(shooter SOURCE shooter.asm DEMO DEPENDS art_actors art_scenery
           DESCRIPTION "A shooter that plays itself. Take over with the arrows and space, or the joystick")
