// The searches and the remainder that mgo replaces for speed give the results of the obvious code.
package main

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand"
	"strings"
)

var random = rand.New(rand.NewSource(1))

func text(length int, common, rare string) string {
	out := make([]byte, length)
	for i := range out {
		out[i] = common[random.Intn(len(common))]
		if random.Intn(150) == 0 {
			out[i] = rare[random.Intn(len(rare))]
		}
	}
	return string(out)
}

func first(s string, holds func(rest string) bool) int {
	for i := range len(s) {
		if holds(s[i:]) {
			return i
		}
	}
	return -1
}

func expect(got, want int, what ...any) {
	if got != want {
		panic(fmt.Sprintf("%d, not %d, for %q", got, want, what))
	}
}

func search(s string) {
	set := text(2+random.Intn(9), "<>&\x00", "a")
	inSet := first(s, func(rest string) bool { return strings.Contains(set, rest[:1]) })
	expect(strings.IndexAny(s, set), inSet, s, set)
	expect(bytes.IndexAny([]byte(s), set), inSet, s, set)
	expect(strings.IndexByte(s, '<'), first(s, func(rest string) bool { return rest[0] == '<' }), s)
	expect(strings.Count(s, "a"), len(s)-len(bytes.Join(bytes.FieldsFunc([]byte(s), isA), nil)), s)
	if len(s) == 0 {
		return
	}
	at := random.Intn(len(s))
	pattern := s[at:min(at+2+random.Intn(12), len(s))]
	expect(strings.Index(s, pattern), first(s, func(rest string) bool { return strings.HasPrefix(rest, pattern) }), s, pattern)
	greater := []byte(s)
	expect(bytes.Compare([]byte(s), greater), 0, s)
	greater[at]++
	expect(bytes.Compare([]byte(s), greater), -1, s, greater)
}

func isA(r rune) bool { return r == 'a' }

func remainder(x, y float64) {
	a, b := new(big.Rat).SetFloat64(x), new(big.Rat).SetFloat64(y)
	quotient := new(big.Rat).Quo(a, b)
	quotient.SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
	want, _ := a.Sub(a, quotient.Mul(quotient, b)).Float64()
	if got := math.Mod(x, y); math.Float64bits(got) != math.Float64bits(math.Copysign(want, x)) {
		panic(fmt.Sprint(x, " mod ", y, " is not ", got))
	}
}

func main() {
	for i := range 3000 {
		search(text(i%600, "ab\xc3\xa9", "<>&\x00"))
		remainder(float64(random.Intn(2000)-1000), float64(random.Intn(20)+1))
		remainder(math.Ldexp(random.NormFloat64(), random.Intn(2000)-1060), math.Ldexp(1+random.Float64(), random.Intn(2000)-1060))
	}
	fmt.Println(strings.IndexAny("café<", "é<"), strings.IndexAny("a\xffb", "\ufffdb"))
	fmt.Println(math.Mod(1, 0), math.Mod(math.Inf(1), 2), math.Mod(3, math.Inf(-1)), math.Mod(math.NaN(), 1), math.Mod(-4, -2))
}
