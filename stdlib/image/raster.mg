package image

import (
	"encoding/binary"
	"image/color"
	"math/bits"
)

// A raster is what each kind of image in memory is made of. Its methods take the bytes in a pixel.
type raster struct {
	Pix    []uint8 // Row by row, with the high byte of a channel first.
	Stride int     // The bytes from one row to the next.
	Rect   Rectangle
}

func newRaster(r Rectangle, size int, kind string) *raster {
	overflow, pixels := bits.Mul64(uint64(r.Dx()), uint64(r.Dy()))
	if r.Dx() < 0 || r.Dy() < 0 || overflow != 0 || pixels >= 1<<63/uint64(size) {
		panic("image: New" + kind + " Rectangle has huge or negative dimensions")
	}
	return &raster{make([]uint8, int(pixels)*size), r.Dx() * size, r}
}

func (p *raster) offset(x, y, size int) int { return (y-p.Rect.Min.Y)*p.Stride + (x-p.Rect.Min.X)*size }

// get returns zeros outside the bounds.
func (p *raster) get(x, y, size int) (pixel [8]uint8) {
	if Pt(x, y).In(p.Rect) {
		copy(pixel[:], p.Pix[p.offset(x, y, size):][:size])
	}
	return pixel
}

func (p *raster) set(x, y int, pixel ...uint8) {
	if Pt(x, y).In(p.Rect) {
		copy(p.Pix[p.offset(x, y, len(pixel)):][:len(pixel)], pixel)
	}
}

func (p *raster) getRGBA(x, y int) color.RGBA {
	pixel := p.get(x, y, 4)
	return color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}
}

func (p *raster) get16(x, y int) uint16 {
	pixel := p.get(x, y, 2)
	return binary.BigEndian.Uint16(pixel[:])
}

func (p *raster) set16(x, y int, channel uint16) { p.set(x, y, uint8(channel>>8), uint8(channel)) }

func (p *raster) getRGBA64(x, y int) color.RGBA64 {
	pixel := p.get(x, y, 8)
	all := binary.BigEndian.Uint64(pixel[:])
	return color.RGBA64{uint16(all >> 48), uint16(all >> 32), uint16(all >> 16), uint16(all)}
}

func (p *raster) setRGBA64(x, y int, c color.RGBA64) {
	p.set(x, y, uint8(c.R>>8), uint8(c.R), uint8(c.G>>8), uint8(c.G), uint8(c.B>>8), uint8(c.B), uint8(c.A>>8), uint8(c.A))
}

func (p *raster) part(r Rectangle, size int) *raster {
	if r = r.Intersect(p.Rect); r.Empty() {
		return new(raster)
	}
	return &raster{p.Pix[p.offset(r.Min.X, r.Min.Y, size):], p.Stride, r}
}

func isOpaque(m RGBA64Image) bool {
	r := m.Bounds()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if m.RGBA64At(x, y).A != color.Opaque.A {
				return false
			}
		}
	}
	return true
}

// Paletted is an image whose pixels are places in a palette.
type Paletted struct {
	Pix     []uint8
	Stride  int
	Rect    Rectangle
	Palette color.Palette
}

func (p *raster) with(palette color.Palette) *Paletted {
	return &Paletted{p.Pix, p.Stride, p.Rect, palette}
}
func (p *Paletted) raster() *raster { return &raster{p.Pix, p.Stride, p.Rect} }

// NewPaletted returns an image of the palette's first colour.
func NewPaletted(r Rectangle, p color.Palette) *Paletted { return newRaster(r, 1, "Paletted").with(p) }

// ColorModel implements Image.
func (p *Paletted) ColorModel() color.Model { return p.Palette }

// Bounds implements Image.
func (p *Paletted) Bounds() Rectangle { return p.Rect }

// At implements Image. It returns nil if the palette is empty.
func (p *Paletted) At(x, y int) color.Color {
	if len(p.Palette) == 0 {
		return nil
	}
	return p.Palette[p.ColorIndexAt(x, y)]
}

// RGBA64At implements RGBA64Image.
func (p *Paletted) RGBA64At(x, y int) color.RGBA64 {
	if len(p.Palette) == 0 {
		return color.RGBA64{}
	}
	return toRGBA64(p.At(x, y))
}

// ColorIndexAt implements PalettedImage.
func (p *Paletted) ColorIndexAt(x, y int) uint8 { return p.raster().get(x, y, 1)[0] }

// SetColorIndex changes a pixel.
func (p *Paletted) SetColorIndex(x, y int, index uint8) { p.raster().set(x, y, index) }

// Set gives a pixel the palette's nearest colour.
func (p *Paletted) Set(x, y int, c color.Color) { p.SetColorIndex(x, y, uint8(p.Palette.Index(c))) }

// SetRGBA64 is Set for a color.RGBA64.
func (p *Paletted) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }

// PixOffset returns where a pixel is in Pix.
func (p *Paletted) PixOffset(x, y int) int { return p.raster().offset(x, y, 1) }

// SubImage returns the part within r, which shares p's pixels.
func (p *Paletted) SubImage(r Rectangle) Image { return p.raster().part(r, 1).with(p.Palette) }

// Opaque reports whether nothing shows through any pixel.
func (p *Paletted) Opaque() bool { return isOpaque(p) }
