wyvern_rom(boot SOURCE boot.asm DESCRIPTION "The free system ROM for the Dragon 32")
wyvern_rom(boot-64 SOURCE boot.asm DEFINE DRAGON64=1
           DESCRIPTION "The free system ROM for the Dragon 64")
wyvern_rom(boot-coco SOURCE boot.asm DEFINE COCO=1 DESCRIPTION "The free system ROM for the CoCo")
