wyvern_rom(boot SOURCE boot.asm DESCRIPTION "The free system ROM for the Dragon")
wyvern_rom(boot-coco SOURCE boot.asm DEFINE COCO=1 DESCRIPTION "The free system ROM for the CoCo")
