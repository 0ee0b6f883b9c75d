// Package hmac implements the keyed hash of RFC 2104.
package hmac

import (
	"crypto/subtle"
	"errors"
	"hash"
)

type keyed struct {
	inner, outer       hash.Hash
	innerKey, outerKey []byte
}

// New starts a keyed hash. The function h must start a new hash each time.
func New(h func() hash.Hash, key []byte) hash.Hash {
	k := &keyed{inner: h(), outer: h()}
	size := k.BlockSize()
	if len(key) > size {
		k.outer.Write(key)
		key = k.outer.Sum(nil)
	}
	keys := make([]byte, 2*size)
	k.innerKey, k.outerKey = keys[:size], keys[size:]
	copy(k.innerKey, key)
	for i, c := range k.innerKey {
		k.innerKey[i], k.outerKey[i] = c^0x36, c^0x5C
	}
	k.Reset()
	return k
}

func (k *keyed) Size() int                   { return k.outer.Size() }
func (k *keyed) BlockSize() int              { return k.inner.BlockSize() }
func (k *keyed) Write(p []byte) (int, error) { return k.inner.Write(p) }

func (k *keyed) Reset() {
	k.inner.Reset()
	k.inner.Write(k.innerKey)
}

func (k *keyed) Sum(b []byte) []byte {
	extended := k.inner.Sum(b)
	k.outer.Reset()
	k.outer.Write(k.outerKey)
	k.outer.Write(extended[len(b):])
	return k.outer.Sum(extended[:len(b)])
}

func (k *keyed) Clone() (hash.Cloner, error) {
	clone := *k
	for _, part := range []*hash.Hash{&clone.inner, &clone.outer} {
		cloner, ok := (*part).(hash.Cloner)
		if !ok {
			return nil, errors.ErrUnsupported
		}
		var err error
		if *part, err = cloner.Clone(); err != nil {
			return nil, err
		}
	}
	return &clone, nil
}

// Equal compares two results in a time that does not depend on where they differ.
func Equal(mac1, mac2 []byte) bool { return subtle.ConstantTimeCompare(mac1, mac2) == 1 }
