// Package image has rectangular grids of colours, and finds the decoder for a file of one.
package image

import (
	"bufio"
	"errors"
	"image/color"
	"io"
	"sync"
)

// Image gives a colour to each point within its bounds, which need not start at (0, 0).
type Image interface {
	ColorModel() color.Model
	Bounds() Rectangle
	At(x, y int) color.Color
}

// RGBA64Image is an Image that gives its colours without allocating.
type RGBA64Image interface {
	RGBA64At(x, y int) color.RGBA64
	Image
}

// PalettedImage is an Image whose model may be a color.Palette.
type PalettedImage interface {
	ColorIndexAt(x, y int) uint8
	Image
}

// Config is what a file's header says of its image.
type Config struct {
	ColorModel    color.Model
	Width, Height int
}

func toRGBA64[C color.Color](c C) color.RGBA64 {
	r, g, b, a := c.RGBA()
	return color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}
}

// Uniform is an endless image of one colour. It is also that colour, and a model that turns all others into it.
type Uniform struct{ C color.Color }

// The plainest images.
var (
	Black       = NewUniform(color.Black)
	White       = NewUniform(color.White)
	Transparent = NewUniform(color.Transparent)
	Opaque      = NewUniform(color.Opaque)
)

// NewUniform returns an image of c.
func NewUniform(c color.Color) *Uniform { return &Uniform{c} }

// RGBA implements color.Color.
func (u *Uniform) RGBA() (r, g, b, a uint32) { return u.C.RGBA() }

// Convert implements color.Model.
func (u *Uniform) Convert(color.Color) color.Color { return u.C }

// ColorModel implements Image.
func (u *Uniform) ColorModel() color.Model { return u }

// Bounds implements Image.
func (u *Uniform) Bounds() Rectangle { return Rect(-1e9, -1e9, 1e9, 1e9) }

// At implements Image.
func (u *Uniform) At(x, y int) color.Color { return u.C }

// RGBA64At implements RGBA64Image.
func (u *Uniform) RGBA64At(x, y int) color.RGBA64 { return toRGBA64(u.C) }

// Opaque reports whether nothing shows through the colour.
func (u *Uniform) Opaque() bool { return toRGBA64(u.C).A == color.Opaque.A }

// ErrFormat says that no registered format fits the input.
var ErrFormat = errors.New("image: unknown format")

type format struct {
	name, magic  string
	decode       func(io.Reader) (Image, error)
	decodeConfig func(io.Reader) (Config, error)
}

var formats struct {
	sync.Mutex
	list []format
}

// RegisterFormat names the decoders for files that start with magic, in which ? stands for any byte.
func RegisterFormat(name, magic string, decode func(io.Reader) (Image, error), decodeConfig func(io.Reader) (Config, error)) {
	formats.Lock()
	defer formats.Unlock()
	formats.list = append(formats.list, format{name, magic, decode, decodeConfig})
}

func formatOf(input *bufio.Reader) (format, bool) {
	formats.Lock()
	list := formats.list
	formats.Unlock()
	for _, f := range list {
		start, err := input.Peek(len(f.magic))
		fits := err == nil
		for i, c := range start {
			fits = fits && (f.magic[i] == c || f.magic[i] == '?')
		}
		if fits {
			return f, true
		}
	}
	return format{}, false
}

// Decode reads an image in any registered format, and returns that format's name too.
func Decode(r io.Reader) (Image, string, error) {
	input := bufio.NewReader(r)
	f, found := formatOf(input)
	if !found {
		return nil, "", ErrFormat
	}
	m, err := f.decode(input)
	return m, f.name, err
}

// DecodeConfig is Decode for the header alone.
func DecodeConfig(r io.Reader) (Config, string, error) {
	input := bufio.NewReader(r)
	f, found := formatOf(input)
	if !found {
		return Config{}, "", ErrFormat
	}
	config, err := f.decodeConfig(input)
	return config, f.name, err
}
