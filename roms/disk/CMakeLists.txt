wyvern_rom(disk SOURCE disk.asm DESCRIPTION "The free disk ROM for the Dragon")
wyvern_rom(disk-coco SOURCE disk.asm DEFINE COCO=1 DESCRIPTION "The free disk ROM for the CoCo")
