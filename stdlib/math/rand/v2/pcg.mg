package rand

import (
	"errors"
	"internal/checksum"
	"math/bits"
)

// PCG is Melissa O'Neill's permuted congruential generator, with 128 bits of state and the DXSM output.
type PCG struct{ high, low uint64 }

// NewPCG returns a seeded PCG.
func NewPCG(seed1, seed2 uint64) *PCG { return &PCG{seed1, seed2} }

// Seed restarts the generator.
func (p *PCG) Seed(seed1, seed2 uint64) { *p = PCG{seed1, seed2} }

// Uint64 implements Source.
func (p *PCG) Uint64() uint64 {
	const (
		multiplierHigh, multiplierLow = 0x2360ED051FC65DA4, 0x4385DF649FCCF645
		incrementHigh, incrementLow   = 0x5851F42D4C957F2D, 0x14057B7EF767814F
	)
	high, low := bits.Mul64(p.low, multiplierLow)
	low, carry := bits.Add64(low, incrementLow, 0)
	high += p.high*multiplierLow + p.low*multiplierHigh + incrementHigh + carry
	*p = PCG{high, low}
	mixed := (high ^ high>>32) * 0xDA942042E4DD58B5
	return (mixed ^ mixed>>48) * (low | 1)
}

// AppendBinary appends the state.
func (p *PCG) AppendBinary(b []byte) ([]byte, error) {
	return checksum.AppendBigEndian(checksum.AppendBigEndian(append(b, "pcg:"...), p.high, 8), p.low, 8), nil
}

// MarshalBinary returns the state.
func (p *PCG) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary restores a state.
func (p *PCG) UnmarshalBinary(data []byte) error {
	data, err := checksum.CheckState(data, "rand", "pcg:", 16)
	if err != nil {
		return errors.New("invalid PCG encoding")
	}
	p.Seed(checksum.BigEndian(data[:8]), checksum.BigEndian(data[8:]))
	return nil
}
