package raknet

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"math/big"
	"slices"
)

// The key exchange is unpadded RSA of 256 bits, which protects nothing today and which crypto/rsa refuses.
//
//	offer:  IDKeyOffer, cookie, u32 exponent, modulus
//	answer: IDKeyAnswer, cookie, secret^exponent mod modulus
//
// The key is the start of cookie XOR secret.
const (
	nonceSize   = 20
	modulusSize = 32
	exponent    = 65537
)

// ErrKeyExchange is the result of an offer or answer that cannot give a key.
var ErrKeyExchange = errors.New("malformed RakNet key exchange")

// Nonce is the server's cookie or the client's secret.
type Nonce [nonceSize]byte

// NewNonce is random.
func NewNonce() (nonce Nonce) {
	rand.Read(nonce[:])
	return nonce
}

// ServerKey is a listener's RSA key.
type ServerKey struct{ modulus, private *big.Int }

// NewServerKey makes a key of the only size that RakNet takes.
func NewServerKey() (*ServerKey, error) {
	for {
		// One bit short, so that the sign bit of the 256 stays clear.
		p, errP := rand.Prime(rand.Reader, modulusSize*4)
		q, errQ := rand.Prime(rand.Reader, modulusSize*4-1)
		if err := errors.Join(errP, errQ); err != nil {
			return nil, err
		}
		modulus, one := new(big.Int).Mul(p, q), big.NewInt(1)
		totient := new(big.Int).Mul(p.Sub(p, one), q.Sub(q, one))
		if private := new(big.Int).ModInverse(big.NewInt(exponent), totient); private != nil {
			return &ServerKey{modulus, private}, nil
		}
	}
}

// Offer is the message that starts an exchange.
func (k *ServerKey) Offer(cookie Nonce) []byte {
	offer := binary.LittleEndian.AppendUint32(append([]byte{IDKeyOffer}, cookie[:]...), exponent)
	return append(offer, littleEndian(k.modulus)...)
}

// Answer is the client's reply to an offer, and the key that both will then hold.
func Answer(offer []byte, secret Nonce) (answer []byte, key Key, err error) {
	if len(offer) != 1+nonceSize+4+modulusSize {
		return nil, key, ErrKeyExchange
	}
	cookie, public := offer[1:1+nonceSize], offer[1+nonceSize:]
	power, modulus := integer(public[:4]), integer(public[4:])
	if modulus.BitLen() <= nonceSize*8 {
		return nil, key, ErrKeyExchange
	}
	hidden := new(big.Int).Exp(integer(secret[:]), power, modulus)
	subtle.XORBytes(key[:], cookie[:len(key)], secret[:])
	return slices.Concat([]byte{IDKeyAnswer}, cookie, littleEndian(hidden)), key, nil
}

// Finish takes the key from the answer to Offer(cookie).
func (k *ServerKey) Finish(cookie Nonce, answer []byte) (key Key, err error) {
	if len(answer) != 1+nonceSize+modulusSize || !bytes.Equal(answer[1:1+nonceSize], cookie[:]) {
		return key, ErrKeyExchange
	}
	secret := new(big.Int).Exp(integer(answer[1+nonceSize:]), k.private, k.modulus)
	subtle.XORBytes(key[:], cookie[:len(key)], littleEndian(secret))
	return key, nil
}

func integer(littleEndian []byte) *big.Int {
	reversed := slices.Clone(littleEndian)
	slices.Reverse(reversed)
	return new(big.Int).SetBytes(reversed)
}

func littleEndian(value *big.Int) []byte {
	out := value.FillBytes(make([]byte, modulusSize))
	slices.Reverse(out)
	return out
}
