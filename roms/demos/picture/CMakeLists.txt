wyvern_art(picture_actors.art)
wyvern_art(picture_scene.art)
wyvern_rom(picture SOURCE picture.asm DEMO ART picture_actors picture_scene
           DESCRIPTION "A platform game over a still picture: the arrows run, and Space jumps")
