package figures

import "brickshark/world3d/body"

// kind is one body: a design at the size of the game's bounding box, in hundredths of a block.
type kind struct {
	number             int32
	design             *design
	width, height      int16
	coat, trim, accent body.Color
}

const (
	mob, object = firstMob, firstObject

	slimeBody, magmaBody, sheepBody = mob + 55, mob + 62, mob + 91
	itemBody, fallingBody           = object + 2, object + 70
)

var kinds = [...]kind{
	{Player, &person, 60, 180, body.Own, 0x5b6b80, pale},
	{Orb, &spark, 25, 25, 0xd8f55a, 0x8fd63a, 0},
	{Painting, &panel, 100, 100, 0x6f9fc4, 0, 0},
	{Lightning, &bolt, 60, 1200, 0xfff7c2, 0, 0},

	{mob + 50, &creeper, 60, 180, 0x86d95b, 0x2f8a46, dark},
	{mob + 51, &skeleton, 60, 195, 0xe6e2d3, 0xb3ae9c, dark},
	{mob + 52, &spider, 140, 90, 0x3b3340, 0x57495a, 0xf0483e},
	{mob + 53, &zombie, 360, 1080, 0x6f9c68, 0x6b5a8e, 0xffe14d}, // giant
	{mob + 54, &zombie, 60, 180, 0x6f9c68, 0x6b5a8e, 0xffe14d},
	{slimeBody, &cube, 51, 51, 0x8fdc7a, 0x62b35a, dark},
	{mob + 56, &jelly, 400, 400, 0xeeeef2, 0xcfd0da, 0xb0303a}, // ghast
	{mob + 57, &zombie, 60, 180, 0xe09a94, 0x7d6a3c, 0xffe14d}, // zombie pigman
	{mob + 58, &lanky, 60, 290, 0x241f30, 0x332b45, 0xd98cff},  // enderman
	{mob + 59, &spider, 70, 50, 0x1f4650, 0x2f6470, 0xf0483e},  // cave spider
	{mob + 60, &grub, 40, 30, 0x9aa3ad, 0x757e89, dark},        // silverfish
	{mob + 61, &wraith, 60, 180, 0xffc23d, 0xd9662b, dark},     // blaze
	{magmaBody, &cube, 51, 51, 0x5a2420, 0xf07a24, 0xffe14d},
	{mob + 63, &flier, 1600, 800, 0x26222f, 0x4a3f5e, 0xd98cff}, // ender dragon
	{mob + 64, &wraith, 90, 350, 0x33343b, 0x1d1e24, pale},      // wither
	{mob + 65, &flier, 50, 90, 0x54433a, 0x372d2a, pale},        // bat
	{mob + 66, &robed, 60, 180, 0x5b3a7d, 0xb7bf8e, 0x2a2438},   // witch
	{mob + 67, &grub, 40, 30, 0x5b3d7a, 0x3d2a55, 0xd98cff},     // endermite
	{mob + 68, &fish, 85, 85, 0x5fa39a, 0xe08a4c, pale},         // guardian
	{mob + 90, &pig, 90, 90, 0xf4aeb4, 0xdd8792, 0},
	{sheepBody, &sheep, 90, 130, pale, 0x4a4340, 0xd9bfae},
	{mob + 92, &cow, 90, 130, 0x6b4630, 0xf0ebe0, 0xe6dcc0},
	{mob + 93, &chicken, 40, 70, 0xf7f3ea, 0xf2b233, 0xe0443c},
	{mob + 94, &jelly, 95, 95, 0x3b5a82, 0x56779e, pale},    // squid
	{mob + 95, &hound, 60, 80, 0xc9ccd1, 0x8d9199, 0},       // wolf
	{mob + 96, &cow, 90, 130, 0xc23b36, 0xf0ebe0, 0xe6dcc0}, // mooshroom
	{mob + 97, &snowman, 70, 190, pale, 0xe88f2a, 0},
	{mob + 98, &hound, 60, 80, 0xe8c469, 0x9a7434, 0}, // ocelot
	{mob + 99, &golem, 140, 290, 0xd5d0c6, 0xaaa598, 0xc2412f},
	{mob + 100, &horse, 140, 160, 0xa56f42, 0x3f2c20, 0},
	{mob + 101, &rabbit, 60, 70, 0xb99a76, 0xd9c3a5, 0},
	{mob + 120, &robed, 60, 180, 0x8a6444, 0xd9ab88, 0xc9ac5c}, // villager
	{object + 1, &boat, 150, 60, 0xb08650, 0x7f5d36, 0},
	{object + 10, &cart, 98, 70, 0x8f979f, 0x5d646c, 0},
	{object + 11, &cart, 98, 70, 0x8f979f, 0x5d646c, 0},
	{object + 12, &cart, 98, 70, 0x8f979f, 0x5d646c, 0},
	{object + 50, &lump, 98, 98, 0xd4402f, pale, 0},        // primed TNT
	{object + 51, &spark, 200, 140, 0xe9a6ff, 0x9d6bd1, 0}, // ender crystal
	{object + 60, &arrow, 50, 50, 0xc5cad1, 0, 0},
	{object + 61, &lump, 25, 25, pale, pale, 0},           // snowball
	{object + 62, &lump, 25, 25, 0xe9dcb8, 0xe9dcb8, 0},   // egg
	{object + 63, &lump, 100, 100, 0xf07a24, 0xffd23c, 0}, // fireball
	{object + 64, &lump, 31, 31, 0xf07a24, 0xffd23c, 0},   // small fireball
	{object + 65, &lump, 25, 25, 0x1f7a6c, 0x39b39c, 0},   // ender pearl
	{object + 66, &lump, 31, 31, 0x33343b, 0x1d1e24, 0},   // wither skull
	{object + 71, &panel, 75, 75, 0xc9a877, 0, 0},         // item frame
	{object + 72, &lump, 25, 25, 0x1f7a6c, 0xb6e86a, 0},   // eye of ender
	{object + 73, &lump, 25, 25, 0xd66fb5, pale, 0},       // potion
	{object + 75, &lump, 25, 25, 0xd8f55a, pale, 0},       // bottle of experience
	{object + 76, &lump, 25, 25, 0xd4402f, pale, 0},       // firework
	{object + 77, &lump, 38, 38, 0x8a6b45, 0xb59468, 0},   // leash knot
	{object + 78, &stand, 50, 198, 0xb08650, 0x8f9296, 0}, // armour stand
	{object + 90, &lump, 25, 25, 0xe0443c, pale, 0},       // fishing float
}

// unknown stands in for an entity whose spawn is not in the capture, or whose type the game does not have.
var unknown = kind{0, &lump, 60, 60, 0xb487e8, 0xb487e8, 0}
