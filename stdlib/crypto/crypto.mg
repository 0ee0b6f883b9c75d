// Package crypto names hash functions, and defines the interfaces of keys.
package crypto

import (
	"hash"
	"io"
	"strconv"
)

// Hash names a hash function that another package implements.
type Hash uint

// The hash functions.
const (
	MD4 Hash = iota + 1
	MD5
	SHA1
	SHA224
	SHA256
	SHA384
	SHA512
	MD5SHA1
	RIPEMD160
	SHA3_224
	SHA3_256
	SHA3_384
	SHA3_512
	SHA512_224
	SHA512_256
	BLAKE2s_256
	BLAKE2b_256
	BLAKE2b_384
	BLAKE2b_512
)

var hashes = [...]struct {
	name   string
	size   int
	create func() hash.Hash
}{
	MD4:         {name: "MD4", size: 16},
	MD5:         {name: "MD5", size: 16},
	SHA1:        {name: "SHA-1", size: 20},
	SHA224:      {name: "SHA-224", size: 28},
	SHA256:      {name: "SHA-256", size: 32},
	SHA384:      {name: "SHA-384", size: 48},
	SHA512:      {name: "SHA-512", size: 64},
	MD5SHA1:     {name: "MD5+SHA1", size: 36},
	RIPEMD160:   {name: "RIPEMD-160", size: 20},
	SHA3_224:    {name: "SHA3-224", size: 28},
	SHA3_256:    {name: "SHA3-256", size: 32},
	SHA3_384:    {name: "SHA3-384", size: 48},
	SHA3_512:    {name: "SHA3-512", size: 64},
	SHA512_224:  {name: "SHA-512/224", size: 28},
	SHA512_256:  {name: "SHA-512/256", size: 32},
	BLAKE2s_256: {name: "BLAKE2s-256", size: 32},
	BLAKE2b_256: {name: "BLAKE2b-256", size: 32},
	BLAKE2b_384: {name: "BLAKE2b-384", size: 48},
	BLAKE2b_512: {name: "BLAKE2b-512", size: 64},
}

func (h Hash) known() bool { return 0 < h && h < Hash(len(hashes)) }

// RegisterHash says how to start a hash. The package that implements it calls this from init.
func RegisterHash(h Hash, f func() hash.Hash) {
	if !h.known() {
		panic("crypto: RegisterHash of unknown hash function")
	}
	hashes[h].create = f
}

// HashFunc returns h, which makes it a SignerOpts.
func (h Hash) HashFunc() Hash { return h }

// Available reports whether the function is part of the program.
func (h Hash) Available() bool { return h.known() && hashes[h].create != nil }

// New starts a hash. It panics unless that is available.
func (h Hash) New() hash.Hash {
	if !h.Available() {
		panic("crypto: requested hash function #" + strconv.Itoa(int(h)) + " is unavailable")
	}
	return hashes[h].create()
}

// Size returns the size of the function's result in bytes.
func (h Hash) Size() int {
	if !h.known() {
		panic("crypto: Size of unknown hash function")
	}
	return hashes[h].size
}

func (h Hash) String() string {
	if !h.known() {
		return "unknown hash value " + strconv.Itoa(int(h))
	}
	return hashes[h].name
}

// PublicKey is a public key of any algorithm.
type PublicKey any

// PrivateKey is a private key of any algorithm.
type PrivateKey any

// Signer is a private key that can sign.
type Signer interface {
	Public() PublicKey
	Sign(rand io.Reader, digest []byte, opts SignerOpts) (signature []byte, err error)
}

// SignerOpts says at least which hash made the digest to be signed.
type SignerOpts interface{ HashFunc() Hash }

// Decrypter is a private key that can decrypt.
type Decrypter interface {
	Public() PublicKey
	Decrypt(rand io.Reader, msg []byte, opts DecrypterOpts) (plaintext []byte, err error)
}

// DecrypterOpts holds the options of a Decrypter.
type DecrypterOpts any
