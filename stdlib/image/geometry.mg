package image

import (
	"image/color"
	"strconv"
)

// Point is a place on the grid, whose axes grow rightwards and downwards.
type Point struct{ X, Y int }

// Rectangle holds the points from Min up to, but without, Max. It is also an image of an opaque mask.
type Rectangle struct{ Min, Max Point }

// The zero values.
var (
	ZP Point
	ZR Rectangle
)

// Pt returns Point{X, Y}.
func Pt(X, Y int) Point { return Point{X, Y} }

// Rect returns the rectangle between two corners, in either order.
func Rect(x0, y0, x1, y1 int) Rectangle {
	return Rectangle{Point{min(x0, x1), min(y0, y1)}, Point{max(x0, x1), max(y0, y1)}}
}

// String returns "(3,4)".
func (p Point) String() string { return "(" + strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) + ")" }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p*k.
func (p Point) Mul(k int) Point { return Point{p.X * k, p.Y * k} }

// Div returns p/k.
func (p Point) Div(k int) Point { return Point{p.X / k, p.Y / k} }

// Eq reports whether p == q.
func (p Point) Eq(q Point) bool { return p == q }

// In reports whether r holds p.
func (p Point) In(r Rectangle) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Mod returns the point of r that p falls on when copies of r tile the grid.
func (p Point) Mod(r Rectangle) Point {
	wrap := func(n, size int) int { return (n%size + size) % size }
	return r.Min.Add(Point{wrap(p.X-r.Min.X, r.Dx()), wrap(p.Y-r.Min.Y, r.Dy())})
}

// String returns "(3,4)-(6,5)".
func (r Rectangle) String() string { return r.Min.String() + "-" + r.Max.String() }

// Dx returns the width.
func (r Rectangle) Dx() int { return r.Max.X - r.Min.X }

// Dy returns the height.
func (r Rectangle) Dy() int { return r.Max.Y - r.Min.Y }

// Size returns the width and the height.
func (r Rectangle) Size() Point { return r.Max.Sub(r.Min) }

// Add returns r moved by p.
func (r Rectangle) Add(p Point) Rectangle { return Rectangle{r.Min.Add(p), r.Max.Add(p)} }

// Sub returns r moved back by p.
func (r Rectangle) Sub(p Point) Rectangle { return Rectangle{r.Min.Sub(p), r.Max.Sub(p)} }

// Inset moves each side inwards by n, as far as the middle.
func (r Rectangle) Inset(n int) Rectangle {
	shrink := func(low, high int) (int, int) {
		if high-low < 2*n {
			return (low + high) / 2, (low + high) / 2
		}
		return low + n, high - n
	}
	r.Min.X, r.Max.X = shrink(r.Min.X, r.Max.X)
	r.Min.Y, r.Max.Y = shrink(r.Min.Y, r.Max.Y)
	return r
}

// Intersect returns what r and s share, or the zero Rectangle.
func (r Rectangle) Intersect(s Rectangle) Rectangle {
	r = Rectangle{Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}}
	if r.Empty() {
		return Rectangle{}
	}
	return r
}

// Union returns the least rectangle that holds both.
func (r Rectangle) Union(s Rectangle) Rectangle {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	return Rect(min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y), max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y))
}

// Empty reports whether r holds no point.
func (r Rectangle) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Eq reports whether r and s hold the same points.
func (r Rectangle) Eq(s Rectangle) bool { return r == s || r.Empty() && s.Empty() }

// Overlaps reports whether r and s share a point.
func (r Rectangle) Overlaps(s Rectangle) bool { return !r.Intersect(s).Empty() }

// In reports whether s holds every point of r.
func (r Rectangle) In(s Rectangle) bool { return r.Intersect(s).Eq(r) }

// Canon returns r with its corners in order.
func (r Rectangle) Canon() Rectangle { return Rect(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

// At implements Image.
func (r Rectangle) At(x, y int) color.Color {
	if Pt(x, y).In(r) {
		return color.Opaque
	}
	return color.Transparent
}

// RGBA64At implements RGBA64Image.
func (r Rectangle) RGBA64At(x, y int) color.RGBA64 { return toRGBA64(r.At(x, y)) }

// Bounds implements Image.
func (r Rectangle) Bounds() Rectangle { return r }

// ColorModel implements Image.
func (r Rectangle) ColorModel() color.Model { return color.Alpha16Model }
