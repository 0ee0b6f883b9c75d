// Package random holds the distributions that both versions of math/rand share.
package random

import (
	"math"
	"sync"
)

// Uniform gives numbers in [0, 1).
type Uniform interface{ Float64() float64 }

// ziggurat covers a falling density with layers of equal area, by Marsaglia and Tsang's method. A point
// in a random layer is nearly always under the layer above, and so surely under the curve.
type ziggurat struct {
	once   sync.Once
	layers [256]struct {
		inside         uint32  // Below this a draw is under the next layer.
		scale, density float32 // From a draw to x; at the layer's edge.
	}
}

func (z *ziggurat) build(count int, draws, edge, area float64, density, inverse func(float64) float64) {
	width := area / density(edge) // Of a rectangle as large as the base with its tail.
	base := &z.layers[0]
	base.inside, base.scale, base.density = uint32(edge/width*draws), float32(width/draws), 1
	for i := count - 1; i > 0; i-- {
		layer := &z.layers[i]
		layer.scale, layer.density = float32(edge/draws), float32(density(edge))
		if i > 1 {
			next := inverse(area/edge + density(edge))
			layer.inside, edge = uint32(next/edge*draws), next
		}
	}
}

// accepts decides a point of a layer that is not surely under the curve.
func (z *ziggurat) accepts(layer uint8, density float64, u Uniform) bool {
	low, high := z.layers[layer].density, z.layers[layer-1].density
	return low+float32(u.Float64())*(high-low) < float32(density)
}

var normal, exponential ziggurat

const normalEdge, exponentialEdge = 3.442619855899, 7.69711747013104972

func bell(x float64) float64  { return math.Exp(-0.5 * x * x) }
func decay(x float64) float64 { return math.Exp(-x) }

// Normal tries to make a draw into a number of the standard normal distribution.
func Normal(draw int32, layer uint8, u Uniform) (x float64, ok bool) {
	normal.once.Do(func() {
		normal.build(128, 1<<31, normalEdge, 9.91256303526217e-3, bell, func(y float64) float64 { return math.Sqrt(-2 * math.Log(y)) })
	})
	layer %= 128
	x = float64(draw) * float64(normal.layers[layer].scale)
	switch {
	case uint32(max(draw, -draw)) < normal.layers[layer].inside:
		return x, true
	case layer > 0:
		return x, normal.accepts(layer, bell(x), u)
	}
	for {
		if beyond := -math.Log(u.Float64()) * (1 / normalEdge); -2*math.Log(u.Float64()) >= beyond*beyond {
			return math.Copysign(normalEdge+beyond, x), true
		}
	}
}

// Exponential tries to make a draw into a number of the exponential distribution with mean 1.
func Exponential(draw uint32, layer uint8, u Uniform) (x float64, ok bool) {
	exponential.once.Do(func() {
		exponential.build(256, 1<<32, 7.697117470131487, 3.949659822581572e-3, decay, func(y float64) float64 { return -math.Log(y) })
	})
	x = float64(draw) * float64(exponential.layers[layer].scale)
	switch {
	case draw < exponential.layers[layer].inside:
		return x, true
	case layer > 0:
		return x, exponential.accepts(layer, decay(x), u)
	}
	return exponentialEdge - math.Log(u.Float64()), true
}

// Zipf draws k with a probability in proportion to (offset + k)^-power, by the rejection-inversion of
// Hörmann and Derflinger.
type Zipf struct {
	uniform       Uniform
	power, offset float64
	start, span   float64 // The range of the integral.
	squeeze       float64 // A point nearer than this to its k is accepted at once.
}

// MakeZipf returns a Zipf whose results are at most greatest.
func MakeZipf(u Uniform, power, offset float64, greatest uint64) Zipf {
	z := Zipf{uniform: u, power: power, offset: offset}
	z.start = z.integral(float64(greatest) + 0.5)
	z.span = z.integral(0.5) - z.weight(0) - z.start
	z.squeeze = 1 - z.inverse(z.integral(1.5)-z.weight(1))
	return z
}

func (z *Zipf) weight(k float64) float64 { return math.Exp(-z.power * math.Log(z.offset+k)) }

func (z *Zipf) integral(x float64) float64 {
	return math.Exp((1-z.power)*math.Log(z.offset+x)) * (1 / (1 - z.power))
}

func (z *Zipf) inverse(area float64) float64 {
	return math.Exp(1/(1-z.power)*math.Log((1-z.power)*area)) - z.offset
}

// Uint64 draws a number.
func (z *Zipf) Uint64() uint64 {
	for {
		area := z.start + z.uniform.Float64()*z.span
		x := z.inverse(area)
		if k := math.Floor(x + 0.5); k-x <= z.squeeze || area >= z.integral(k+0.5)-z.weight(k) {
			return uint64(k)
		}
	}
}

// Runtime is a source of the runtime's random bits, which are seeded by the kernel. It needs no lock.
type Runtime struct{}

func mgo_random() uint64

func (Runtime) Uint64() uint64 { return mgo_random() }
func (Runtime) Int63() int64   { return int64(mgo_random() >> 1) }
func (Runtime) Seed(int64)     {}
