// Package color has the kinds of colour that images hold, and converts between them.
package color

// Color gives its channels from 0 to 0xFFFF, each already multiplied by alpha.
type Color interface {
	RGBA() (r, g, b, a uint32)
}

const full = 0xFFFF

// The colours of 8 and of 16 bits a channel. Those with an N are not multiplied by alpha.
type (
	RGBA    struct{ R, G, B, A uint8 }
	RGBA64  struct{ R, G, B, A uint16 }
	NRGBA   struct{ R, G, B, A uint8 }
	NRGBA64 struct{ R, G, B, A uint16 }
	Alpha   struct{ A uint8 }
	Alpha16 struct{ A uint16 }
	Gray    struct{ Y uint8 }
	Gray16  struct{ Y uint16 }
)

func widen(channel uint8) uint16 { return uint16(channel) * 0x101 }

// RGBA implements Color.
func (c RGBA) RGBA() (r, g, b, a uint32) {
	return RGBA64{widen(c.R), widen(c.G), widen(c.B), widen(c.A)}.RGBA()
}

// RGBA implements Color.
func (c RGBA64) RGBA() (r, g, b, a uint32) { return uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A) }

// RGBA implements Color.
func (c NRGBA) RGBA() (r, g, b, a uint32) {
	return NRGBA64{widen(c.R), widen(c.G), widen(c.B), widen(c.A)}.RGBA()
}

// RGBA implements Color.
func (c NRGBA64) RGBA() (r, g, b, a uint32) {
	r, g, b, a = RGBA64(c).RGBA()
	return r * a / full, g * a / full, b * a / full, a
}

// RGBA implements Color.
func (c Alpha) RGBA() (r, g, b, a uint32) { return Alpha16{widen(c.A)}.RGBA() }

// RGBA implements Color.
func (c Alpha16) RGBA() (r, g, b, a uint32) { return RGBA64{c.A, c.A, c.A, c.A}.RGBA() }

// RGBA implements Color.
func (c Gray) RGBA() (r, g, b, a uint32) { return Gray16{widen(c.Y)}.RGBA() }

// RGBA implements Color.
func (c Gray16) RGBA() (r, g, b, a uint32) { return RGBA64{c.Y, c.Y, c.Y, full}.RGBA() }

// The plainest colours.
var (
	Black       = Gray16{0}
	White       = Gray16{full}
	Transparent = Alpha16{0}
	Opaque      = Alpha16{full}
)

// Model converts any colour to one of its own, perhaps with loss.
type Model interface {
	Convert(c Color) Color
}

type modelFunc struct{ convert func(Color) Color }

func (m *modelFunc) Convert(c Color) Color { return m.convert(c) }

// ModelFunc returns a Model that calls f.
func ModelFunc(f func(Color) Color) Model { return &modelFunc{f} }

func modelOf[C Color](from func(r, g, b, a uint32) C) Model {
	return ModelFunc(func(c Color) Color {
		if _, already := c.(C); already {
			return c
		}
		return from(c.RGBA())
	})
}

func toRGBA(r, g, b, a uint32) RGBA {
	return RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}
func toRGBA64(r, g, b, a uint32) RGBA64 { return RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)} }

func divideByAlpha(r, g, b, a uint32) (_, _, _, _ uint32) {
	if a == 0 {
		return 0, 0, 0, 0
	}
	return r * full / a, g * full / a, b * full / a, a
}

// luma has the weights of ITU-R BT.601, 0.299, 0.587 and 0.114, in 65536ths.
func luma(r, g, b uint32) uint16 { return uint16((19595*r + 38470*g + 7471*b + 1<<15) >> 16) }

// The models of the kinds of colour.
var (
	RGBAModel    = modelOf(toRGBA)
	RGBA64Model  = modelOf(toRGBA64)
	NRGBAModel   = modelOf(func(r, g, b, a uint32) NRGBA { return NRGBA(toRGBA(divideByAlpha(r, g, b, a))) })
	NRGBA64Model = modelOf(func(r, g, b, a uint32) NRGBA64 { return NRGBA64(toRGBA64(divideByAlpha(r, g, b, a))) })
	AlphaModel   = modelOf(func(_, _, _, a uint32) Alpha { return Alpha{uint8(a >> 8)} })
	Alpha16Model = modelOf(func(_, _, _, a uint32) Alpha16 { return Alpha16{uint16(a)} })
	GrayModel    = modelOf(func(r, g, b, _ uint32) Gray { return Gray{uint8(luma(r, g, b) >> 8)} })
	Gray16Model  = modelOf(func(r, g, b, _ uint32) Gray16 { return Gray16{luma(r, g, b)} })
)

// Palette is a Model with a list of colours.
type Palette []Color

// Convert returns the colour of p that is nearest to c.
func (p Palette) Convert(c Color) Color {
	if len(p) == 0 {
		return nil
	}
	return p[p.Index(c)]
}

// Index returns the place of the first colour of p that is nearest to c.
func (p Palette) Index(c Color) (nearest int) {
	square := func(x, y uint32) uint64 { return uint64((x - y) * (x - y) / 4) }
	r, g, b, a := c.RGBA()
	least := ^uint64(0)
	for i, candidate := range p {
		r2, g2, b2, a2 := candidate.RGBA()
		if distance := square(r, r2) + square(g, g2) + square(b, b2) + square(a, a2); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}
