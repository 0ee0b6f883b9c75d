package rand

import (
	"errors"
	"internal/checksum"
	"math/bits"
	"unsafe"
)

// ChaCha8 is the cryptographically strong generator that c2sp.org/chacha8rand specifies. A key gives
// sixteen blocks of ChaCha8, whose last 32 bytes are the next key.
type ChaCha8 struct {
	key    [32]byte
	output [128]uint64
	used   int    // Words of output.
	spare  uint64 // Bytes left over from Read, below a leading 1.
}

const wordsPerKey = 124

// NewChaCha8 returns a seeded ChaCha8.
func NewChaCha8(seed [32]byte) *ChaCha8 {
	c := new(ChaCha8)
	c.Seed(seed)
	return c
}

// Seed restarts the generator.
func (c *ChaCha8) Seed(seed [32]byte) {
	c.rekey(seed)
	c.spare = 0
}

// lanes holds the same word of four blocks, which are computed side by side and interleaved.
type lanes [4]uint32

func (c *ChaCha8) rekey(key [32]byte) {
	c.key, c.used = key, 0
	keyWords := (*[8]uint32)(unsafe.Pointer(&c.key))
	start := [16]uint32{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}
	copy(start[4:], keyWords[:])
	for group := range uint32(4) {
		x := &(*[4][16]lanes)(unsafe.Pointer(&c.output))[group]
		for i, word := range start {
			x[i] = lanes{word, word, word, word}
		}
		x[12] = lanes{4 * group, 4*group + 1, 4*group + 2, 4*group + 3}
		for range 4 {
			for lane := range 4 {
				doubleRound(x, lane)
			}
		}
		for i, word := range keyWords {
			for lane := range 4 {
				x[4+i][lane] += word
			}
		}
	}
}

// doubleRound mixes the columns of a block, and then its diagonals.
//
//mgo:inline
func doubleRound(x *[16]lanes, lane int) {
	for slant := range 2 {
		for i := range 4 {
			a, b, c, d := &x[i][lane], &x[4+(i+slant)%4][lane], &x[8+(i+2*slant)%4][lane], &x[12+(i+3*slant)%4][lane]
			*a, *d = mix(*a, *b, *d, 16)
			*c, *b = mix(*c, *d, *b, 12)
			*a, *d = mix(*a, *b, *d, 8)
			*c, *b = mix(*c, *d, *b, 7)
		}
	}
}

func mix(sum, addend, rotated uint32, turn int) (uint32, uint32) {
	return sum + addend, bits.RotateLeft32(rotated^(sum+addend), turn)
}

// Uint64 implements Source.
func (c *ChaCha8) Uint64() uint64 {
	if c.used == wordsPerKey {
		c.rekey(*(*[32]byte)(unsafe.Pointer(&c.output[wordsPerKey])))
	}
	c.used++
	return c.output[c.used-1]
}

// Read fills p with random bytes. It never fails.
func (c *ChaCha8) Read(p []byte) (n int, err error) {
	for i := range p {
		if c.spare > 1 {
			p[i], c.spare = byte(c.spare), c.spare>>8
		} else {
			word := c.Uint64()
			p[i], c.spare = byte(word), word>>8|1<<56
		}
	}
	return len(p), nil
}

const sparePrefix, statePrefix = "readbuf:", "chacha8:"

// AppendBinary appends the state.
func (c *ChaCha8) AppendBinary(b []byte) ([]byte, error) {
	if c.spare > 1 {
		b = append(append(b, sparePrefix...), byte(bits.Len64(c.spare)/8))
		for spare := c.spare; spare > 1; spare >>= 8 {
			b = append(b, byte(spare))
		}
	}
	return append(checksum.AppendBigEndian(append(b, statePrefix...), uint64(c.used), 8), c.key[:]...), nil
}

// MarshalBinary returns the state.
func (c *ChaCha8) MarshalBinary() ([]byte, error) { return c.AppendBinary(nil) }

// UnmarshalBinary restores a state.
func (c *ChaCha8) UnmarshalBinary(data []byte) error {
	spare := uint64(1)
	if at := len(sparePrefix); len(data) > at+8 && string(data[:at]) == sparePrefix && data[at] < 8 {
		end := at + int(data[at])
		for i := end; i > at; i-- {
			spare = spare<<8 | uint64(data[i])
		}
		data = data[end+1:]
	}
	data, err := checksum.CheckState(data, "rand", statePrefix, 8+len(c.key))
	if err != nil || checksum.BigEndian(data[:8]) > wordsPerKey {
		return errors.New("invalid ChaCha8 encoding")
	}
	c.rekey([32]byte(data[8:]))
	c.used, c.spare = int(checksum.BigEndian(data[:8])), spare
	return nil
}
