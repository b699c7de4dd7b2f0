package onepacket

var BitsOf = bitsOf
