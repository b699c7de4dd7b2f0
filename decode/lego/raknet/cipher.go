package raknet

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
	"slices"
)

const (
	block = aes.BlockSize

	// SealSize is what encryption adds before it pads to a multiple of 16 bytes: a checksum, a random byte, and a
	// byte whose low half counts the padding that follows.
	SealSize = 6
)

// Key is what a key exchange yields.
type Key [block]byte

// Cipher is AES-128 with RakNet's chaining: the first block alone, then from the last block back to the second.
type Cipher struct{ aes cipher.Block }

// NewCipher ignores the key from its first zero byte on, because RakNet copies it as a C string.
func NewCipher(key Key) *Cipher {
	if zero := bytes.IndexByte(key[:], 0); zero >= 0 {
		clear(key[zero:])
	}
	keyed, _ := aes.NewCipher(key[:]) // fails only for other sizes
	return &Cipher{keyed}
}

// Seal encrypts a datagram into buffer, which may be nil and must not overlap it.
func (c *Cipher) Seal(buffer, datagram []byte) []byte {
	padding := -(SealSize + len(datagram)) & (block - 1)
	size := SealSize + padding + len(datagram)
	out := slices.Grow(buffer[:0], size)[:size]
	rand.Read(out[4 : SealSize+padding])
	out[5] = out[5]&0xf0 | byte(padding)
	copy(out[SealSize+padding:], datagram)
	binary.LittleEndian.PutUint32(out, checksum(out[4:]))

	previous := out[:block]
	c.aes.Encrypt(previous, previous)
	for at := size - block; at > 0; at -= block {
		current := out[at : at+block]
		subtle.XORBytes(current, current, previous)
		c.aes.Encrypt(current, current)
		previous = current
	}
	return out
}

// Open decrypts into buffer, which may be nil and must not overlap sealed. It fails unless the checksum holds.
func (c *Cipher) Open(buffer, sealed []byte) (datagram []byte, ok bool) {
	size := len(sealed)
	if size == 0 || size%block != 0 {
		return nil, false
	}
	out := slices.Grow(buffer[:0], size)[:size]
	c.aes.Decrypt(out, sealed)
	for at := block; at < size; at += block {
		current := out[at : at+block]
		c.aes.Decrypt(current, sealed[at:])
		subtle.XORBytes(current, current, sealed[(at+block)%size:])
	}
	start := SealSize + int(out[5]&0x0f)
	if start > size || binary.LittleEndian.Uint32(out) != checksum(out[4:]) {
		return nil, false
	}
	return out[start:], true
}

func checksum(data []byte) (sum uint32) {
	state := uint16(55665)
	for _, b := range data {
		mixed := b ^ byte(state>>8)
		state = (uint16(mixed)+state)*52845 + 22719
		sum += uint32(mixed)
	}
	return sum
}
