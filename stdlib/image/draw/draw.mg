// Package draw composes one image onto another, as Porter and Duff describe.
package draw

import (
	"image"
	"image/color"
)

// Image is an image that can be changed.
type Image interface {
	image.Image
	Set(x, y int, c color.Color)
}

// RGBA64Image is an Image that is read and changed without allocating.
type RGBA64Image interface {
	image.RGBA64Image
	Set(x, y int, c color.Color)
	SetRGBA64(x, y int, c color.RGBA64)
}

// Drawer draws src, from sp on, onto the part r of dst.
type Drawer interface {
	Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point)
}

// Op says whether the destination shows through the source, or is replaced by it.
type Op int

// The operators.
const (
	Over Op = iota
	Src
)

// Draw implements Drawer.
func (op Op) Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point) {
	Draw(dst, r, src, sp, op)
}

// Draw is DrawMask with no mask.
func Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point, op Op) {
	DrawMask(dst, r, src, sp, nil, image.Point{}, op)
}

func readerOf(m image.Image) func(x, y int) color.RGBA64 {
	if quick, ok := m.(image.RGBA64Image); ok {
		return quick.RGBA64At
	}
	return func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(m.At(x, y)).(color.RGBA64) }
}

// DrawMask lines sp and mp up with r.Min, and draws as much of src onto dst as mask's alpha lets through.
func DrawMask(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op Op) {
	const full = 0xFFFF
	toSource, toMask := sp.Sub(r.Min), mp.Sub(r.Min)
	r = r.Intersect(dst.Bounds()).Intersect(src.Bounds().Sub(toSource))
	if mask == nil {
		mask = image.Opaque
	} else {
		r = r.Intersect(mask.Bounds().Sub(toMask))
	}
	under, over, through := readerOf(dst), readerOf(src), readerOf(mask)
	// The source may be the destination, and then each pixel must be read before it is written.
	first, step := r.Min, 1
	if toSource.Y < 0 || toSource.Y == 0 && toSource.X < 0 {
		first, step = r.Max.Sub(image.Pt(1, 1)), -1
	}
	for row := range r.Dy() {
		for column := range r.Dx() {
			x, y := first.X+column*step, first.Y+row*step
			s, weight := over(x+toSource.X, y+toSource.Y), uint32(through(x+toMask.X, y+toMask.Y).A)
			if op == Over && weight == 0 {
				continue
			}
			d, kept := color.RGBA64{}, full-uint32(s.A)*weight/full
			if op == Over {
				d = under(x, y)
			}
			mix := func(d, s uint16) uint16 { return uint16((uint32(d)*kept + uint32(s)*weight) / full) }
			dst.Set(x, y, color.RGBA64{mix(d.R, s.R), mix(d.G, s.G), mix(d.B, s.B), mix(d.A, s.A)})
		}
	}
}
