// Package checksum makes a hash.Hash of any function whose whole state is one or two words.
package checksum

import (
	"errors"
	"hash"
)

// State is the state of a checksum, which is also its result. Narrow ones use only the low bytes.
type State struct{ High, Low uint64 }

// Algorithm describes a checksum.
type Algorithm struct {
	Package         string // For errors.
	Magic           string // Starts the marshalled state.
	Size, BlockSize int
	Initial         State
	Variant         func(magic []byte) []byte // If set, it adds to the magic.
}

// Digest is a running checksum. It is both a hash.Hash32 and a hash.Hash64.
type Digest struct {
	state     State
	algorithm *Algorithm
	update    func(State, []byte) State
}

func (a *Algorithm) magic() string {
	if a.Variant == nil {
		return a.Magic
	}
	return string(a.Variant([]byte(a.Magic)))
}

// New starts a checksum. The function is not part of the Algorithm so that, once this is inlined, the
// optimiser can see which it is.
func (a *Algorithm) New(update func(State, []byte) State) *Digest {
	return &Digest{a.Initial, a, update}
}

func (d *Digest) Size() int      { return d.algorithm.Size }
func (d *Digest) BlockSize() int { return d.algorithm.BlockSize }
func (d *Digest) Reset()         { d.state = d.algorithm.Initial }
func (d *Digest) Sum32() uint32  { return uint32(d.state.Low) }
func (d *Digest) Sum64() uint64  { return d.state.Low }

//mgo:noescape
func (d *Digest) Write(p []byte) (int, error) {
	d.state = d.update(d.state, p)
	return len(p), nil
}

func (d *Digest) Sum(b []byte) []byte {
	return AppendBigEndian(AppendBigEndian(b, d.state.High, d.Size()-8), d.state.Low, min(d.Size(), 8))
}

func (d *Digest) Clone() (hash.Cloner, error) { return &Digest{d.state, d.algorithm, d.update}, nil }

func (d *Digest) MarshalBinary() ([]byte, error) { return d.AppendBinary(nil) }

func (d *Digest) AppendBinary(b []byte) ([]byte, error) {
	return d.Sum(append(b, d.algorithm.magic()...)), nil
}

func (d *Digest) UnmarshalBinary(b []byte) error {
	b, err := CheckState(b, d.algorithm.Package, d.algorithm.magic(), d.Size())
	if err == nil {
		split := max(len(b)-8, 0)
		d.state = State{BigEndian(b[:split]), BigEndian(b[split:])}
	}
	return err
}

// CheckState returns the size bytes that must follow magic in a marshalled state.
func CheckState(b []byte, packageName, magic string, size int) ([]byte, error) {
	if len(b) < len(magic) || string(b[:len(magic)]) != magic {
		return nil, errors.New(packageName + ": invalid hash state identifier")
	}
	if len(b) != len(magic)+size {
		return nil, errors.New(packageName + ": invalid hash state size")
	}
	return b[len(magic):], nil
}

// AppendBigEndian appends the low size bytes of n.
func AppendBigEndian(b []byte, n uint64, size int) []byte {
	for i := size - 1; i >= 0; i-- {
		b = append(b, byte(n>>(8*i)))
	}
	return b
}

// BigEndian reads a number of up to eight bytes.
func BigEndian(b []byte) (n uint64) {
	for _, c := range b {
		n = n<<8 | uint64(c)
	}
	return n
}
