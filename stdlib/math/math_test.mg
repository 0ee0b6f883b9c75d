package math_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
	"math/rand"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

// digest folds the bits of f at many points, so that a change in any last digit shows.
func digest(f func(float64) float64) (sum uint32) {
	random := rand.New(rand.NewSource(1))
	for range 2000 {
		if y := f(math.Ldexp(random.Float64()-0.5, random.Intn(50)-10)); y == y {
			sum = sum*31 + uint32(math.Float64bits(y)%4294967291)
		}
	}
	return sum
}

func TestBitsAreGos(t *testing.T) {
	expect(t, "1393779215 3944970525 4268025217 3576180102 1884549909", digest(math.Sin), digest(math.Cos), digest(math.Tan), digest(math.Asin), digest(math.Atan))
	expect(t, "525813761 1708256576 1222380015 3413259721 3483809565", digest(math.Log), digest(math.Log2), digest(math.Log1p), digest(math.Exp2), digest(math.Expm1))
	expect(t, "1959043107 3514954433 2739459348 4205067848 18221519", digest(math.Cbrt), digest(math.Round), digest(math.Asinh), digest(math.Acosh), digest(math.Atanh))
	expect(t, "1736629232 1902429084 1522235508", digest(func(x float64) float64 { return math.Pow(x, -7) + math.Hypot(x, 3) }),
		digest(func(x float64) float64 { return math.Mod(x, 0.3) + math.Remainder(x, 0.7) }),
		digest(func(x float64) float64 { return math.FMA(x, x, -x*x) }))
}

// The last digit of these depends on the processor, or on the method.
func TestCloseValues(t *testing.T) {
	logGamma, _ := math.Lgamma(-2.5)
	for i, c := range [][2]float64{
		{math.Exp(1), math.E}, {math.Pow(2, 0.25), math.Sqrt(math.Sqrt2)}, {math.Sinh(math.Ln2), 0.75}, {math.Tanh(math.Ln2), 0.6},
		{math.Gamma(0.5), math.SqrtPi}, {math.Gamma(41), 8.159152832478977e47}, {logGamma, math.Log(8 * math.SqrtPi / 15)},
		{math.Erf(1), 0.8427007929497149}, {math.Erfc(3), 2.209049699858544e-05}, {math.Erfinv(0.8427007929497149), 1},
		{math.J0(1), 0.7651976865579666}, {math.Y1(1), -0.7812128213002887}, {math.Jn(5, 1), 2.497577302112344e-4}, {math.J1(100), -0.07714535201411216},
		{imag(cmplx.Sqrt(-4)), 2}, {real(cmplx.Pow(1i, 1i)), math.Exp(-math.Pi / 2)}, {imag(cmplx.Asin(cmplx.Sin(1 + 2i))), 2}, {real(cmplx.Atan(cmplx.Tan(1 + 1i))), 1},
	} {
		if !(math.Abs(c[0]/c[1]-1) < 1e-14) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	expect(t, "+Inf NaN -0 0 -0", math.Max(nan, inf), math.Min(nan, 1), math.Min(0, minusZero), math.Round(0.49999999999999994), math.Sin(minusZero))
	expect(t, "-Inf 1 NaN 0 -3.141592653589793", math.Pow(minusZero, -3), math.Pow(-1, inf), math.Pow(-2, 0.5), math.Exp(-inf), math.Atan2(minusZero, -1))
	expect(t, "5e-324 +Inf -1074 -5e-324", math.Ldexp(0.75, -1074), math.Ldexp(1, 1024), math.Ilogb(5e-324), math.Nextafter(0, -1))
}

func TestBits(t *testing.T) {
	expect(t, "8 64 3 129 32768", bits.LeadingZeros8(0), bits.TrailingZeros(0), bits.Len32(5), bits.RotateLeft8(3, -1), bits.Reverse16(1))
	hi, lo := bits.Mul64(math.MaxUint64, 5)
	quotient, _ := bits.Div64(hi, lo, math.MaxUint64)
	sum, carry := bits.Add64(math.MaxUint64, 0, 1)
	expect(t, "5 0 1", quotient, sum, carry)
	defer func() { expect(t, "runtime error: integer overflow", recover()) }()
	bits.Div64(1, 0, 1)
}
