// Package blockhash implements the Merkle–Damgård construction, which MD5 and the SHA-1 and SHA-2 hashes
// share: the message, padded with its length, goes through a compression function in blocks of 16 words.
package blockhash

import (
	"hash"
	"internal/abi"
	"internal/checksum"
	"unsafe"
)

// Word is the unit of a hash's arithmetic.
type Word interface{ uint32 | uint64 }

// Algorithm describes a hash.
type Algorithm[W Word] struct {
	Package      string // For errors.
	Magic        string // Starts the marshalled state.
	Size         int    // Of the result, in bytes.
	Words        int    // In the state.
	LittleEndian bool
	Initial      [8]W
	Compress     func(state *[8]W, blocks []byte)
}

// Words views the first block of b as little-endian words.
func Words[W Word](b []byte) *[16]W { return (*[16]W)(unsafe.Pointer(&b[0])) }

// New starts a hash.
func (a *Algorithm[W]) New() hash.Hash { return &digest[W]{algorithm: a, state: a.Initial} }

// Sum appends the hash of data to b.
func (a *Algorithm[W]) Sum(b, data []byte) []byte {
	d := digest[W]{algorithm: a, state: a.Initial}
	d.Write(data)
	return d.finish(b)
}

type digest[W Word] struct {
	algorithm *Algorithm[W]
	state     [8]W
	block     [16]W // The bytes that do not yet fill a block.
	length    uint64
}

func (d *digest[W]) Size() int      { return d.algorithm.Size }
func (d *digest[W]) BlockSize() int { return 16 * d.wordSize() }
func (d *digest[W]) wordSize() int  { return int(unsafe.Sizeof(d.state[0])) }
func (d *digest[W]) held() int      { return int(d.length % uint64(d.BlockSize())) }
func (d *digest[W]) Reset()         { d.state, d.length = d.algorithm.Initial, 0 }

func (d *digest[W]) blockBytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&d.block)), d.BlockSize())
}

//mgo:noescape
func (d *digest[W]) compress(blocks []byte) { d.algorithm.Compress(&d.state, blocks) }

func (d *digest[W]) Write(p []byte) (int, error) {
	held, rest := d.held(), p
	d.length += uint64(len(p))
	if held > 0 {
		n := copy(d.blockBytes()[held:], p)
		if rest = p[n:]; held+n == d.BlockSize() {
			d.compress(d.blockBytes())
		}
	}
	whole := len(rest) - len(rest)%d.BlockSize()
	if whole > 0 {
		d.compress(rest[:whole])
	}
	copy(d.blockBytes(), rest[whole:])
	return len(p), nil
}

func (d *digest[W]) Sum(b []byte) []byte {
	spare := *d
	return spare.finish(b)
}

func (d *digest[W]) finish(b []byte) []byte {
	block, held := d.blockBytes(), d.held()
	block[held] = 0x80
	clear(block[held+1:])
	if held >= 14*d.wordSize() { // The length takes two words.
		d.compress(block)
		clear(block)
	}
	bitCount := d.length * 8
	if !d.algorithm.LittleEndian {
		bitCount = abi.ReverseBytes(bitCount)
	}
	*(*uint64)(unsafe.Pointer(&block[len(block)-8])) = bitCount
	d.compress(block)
	for i, word := range d.state {
		if d.block[i] = word; !d.algorithm.LittleEndian {
			d.block[i] = abi.ReverseBytes(word)
		}
	}
	return append(b, block[:d.Size()]...)
}

func (d *digest[W]) Clone() (hash.Cloner, error) {
	clone := *d
	return &clone, nil
}

func (d *digest[W]) MarshalBinary() ([]byte, error) { return d.AppendBinary(nil) }

func (d *digest[W]) AppendBinary(b []byte) ([]byte, error) {
	b = append(b, d.algorithm.Magic...)
	for _, word := range d.state[:d.algorithm.Words] {
		b = checksum.AppendBigEndian(b, uint64(word), d.wordSize())
	}
	b = append(append(b, d.blockBytes()[:d.held()]...), make([]byte, d.BlockSize()-d.held())...)
	return checksum.AppendBigEndian(b, d.length, 8), nil
}

func (d *digest[W]) UnmarshalBinary(b []byte) error {
	a := d.algorithm
	b, err := checksum.CheckState(b, a.Package, a.Magic, a.Words*d.wordSize()+d.BlockSize()+8)
	if err != nil {
		return err
	}
	for i := range a.Words {
		d.state[i], b = W(checksum.BigEndian(b[:d.wordSize()])), b[d.wordSize():]
	}
	d.length = checksum.BigEndian(b[copy(d.blockBytes(), b):])
	return nil
}
