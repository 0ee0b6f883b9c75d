package big_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand"
	"reflect"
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

func number(random *rand.Rand, bits int) *big.Int {
	n := new(big.Int).Lsh(big.NewInt(1), uint(random.Intn(bits)))
	if random.Intn(4) == 0 {
		n.Sub(n, big.NewInt(1)) // All ones, for the longest carries.
	} else {
		n.Rand(random, n)
	}
	if random.Intn(2) == 0 {
		n.Neg(n)
	}
	return n
}

func TestIdentities(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for i := range 600 {
		size := []int{70, 400, 400, 30000}[i%4]
		a, b := number(random, size), number(random, size)
		if b.Sign() == 0 {
			continue
		}
		var p, q, r, x, y big.Int
		check := func(what string, got, want *big.Int) {
			if got.Cmp(want) != 0 {
				t.Fatalf("%s of %x and %x", what, a, b)
			}
		}
		q.DivMod(a, b, &r)
		check("division", p.Add(p.Mul(&q, b), &r), a)
		check("product", q.Quo(p.Mul(a, b), b), a)
		check("root", q.Sqrt(p.Add(p.Mul(a, a), x.Abs(a))), &x)
		check("bits", p.Add(q.And(a, b), r.Or(a, b)), x.Add(a, b))
		check("shift", p.Rsh(a, 67), q.Div(a, r.Lsh(big.NewInt(1), 67)))
		check("divisor", r.GCD(&x, &y, a, b), p.Add(p.Mul(a, &x), q.Mul(b, &y)))
		p.SetString(a.Text(2+i%61), 2+i%61)
		check("text", &p, a)
	}
}

func TestKnownValues(t *testing.T) {
	mersenne := new(big.Int).Lsh(big.NewInt(1), 127)
	mersenne.Sub(mersenne, big.NewInt(1))
	expect(t, "15511210043330985984000000 100891344545564193334812497256", new(big.Int).MulRange(1, 25), new(big.Int).Binomial(100, 50))
	expect(t, "true false 3", mersenne.ProbablyPrime(2), big.NewInt(3215031751).ProbablyPrime(0), new(big.Int).Exp(big.NewInt(3), mersenne, mersenne))
	expect(t, "4 6 -0x00ff", new(big.Int).ModInverse(big.NewInt(3), big.NewInt(11)), new(big.Int).ModSqrt(big.NewInt(2), big.NewInt(17)), fmt.Sprintf("%#07x", big.NewInt(-255)))
	var scanned big.Int
	fmt.Sscan(" -1_000 x", &scanned)
	expect(t, "-1000", &scanned)
}

func TestFloatsRoundAsTheProcessorDoes(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	for range 1000 {
		a, b := math.Ldexp(random.NormFloat64(), random.Intn(120)), random.ExpFloat64()
		x, y := big.NewFloat(a), big.NewFloat(b)
		var z [5]big.Float
		expect(t, fmt.Sprintf("%v %.3e %10.2f %.13x %v", a+b, a-b, a*b, a/b, math.Sqrt(b)),
			fmt.Sprintf("%v %.3e %10.2f %.13x %v", z[0].Add(x, y), z[1].Sub(x, y), z[2].Mul(x, y), z[3].Quo(x, y), z[4].Sqrt(y)))
	}
	two, _, _ := big.ParseFloat("0.2e1", 10, 200, big.ToZero)
	whole, accuracy := two.Sqrt(two).Int64()
	expect(t, "1.4142135623730950488016887242096980785697 1 Below", two.Text('f', 40), whole, accuracy)
}

func TestFractions(t *testing.T) {
	r, _ := new(big.Rat).SetString("-1.25e-1")
	r.Add(r, big.NewRat(2, 6))
	f, exact := r.Float64()
	expect(t, "5/24 0.2083 0.20833333333333334 false", r, r.FloatString(4), f, exact)
	expect(t, "3602879701896397/36028797018963968 1", new(big.Rat).SetFloat64(0.1), r.Quo(r, r).RatString())
}

func TestFreshZerosAreDeeplyEqual(t *testing.T) {
	zero, five := new(big.Int), big.NewInt(5)
	parsed, _ := new(big.Int).SetString("0", 10)
	for _, z := range []*big.Int{big.NewInt(0), parsed, new(big.Int).Add(zero, zero), new(big.Int).Mul(five, zero)} {
		expect(t, "true", reflect.DeepEqual(z, zero))
	}
}

func TestScanStopsWhereTheNumberEnds(t *testing.T) {
	var a, b big.Int
	var f big.Float
	_, err := fmt.Sscanf("34kg -0x1fh 1.5e+1-2", "%vkg %vh %v-2", &a, &b, &f)
	expect(t, "34 -31 15 <nil>", &a, &b, &f, err)
}

func TestLongTextInPowersOfTwo(t *testing.T) {
	for size := 1; size <= 5; size++ {
		text, want := "1"+strings.Repeat("0", 99_999)+"1", new(big.Int).SetBit(big.NewInt(1), 100_000*size, 1)
		got, _ := new(big.Int).SetString(text, 1<<size)
		expect(t, "0 true", got.Cmp(want), want.Text(1<<size) == text)
	}
}
