package voxel

// Hidden stands for a buried block that a clip has left out. No game may use its number.
const Hidden Block = 0xFFFF
