package strconv_test

import (
	"fmt"
	"math"
	"math/rand"
	"strconv"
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

func TestIntegers(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 5000 {
		n, base := int64(random.Uint64())>>random.Intn(64), []int{10, 2 + random.Intn(35)}[random.Intn(2)]
		text := strconv.FormatInt(n, base)
		if back, err := strconv.ParseInt(text, base, 64); back != n || err != nil {
			t.Fatalf("%d in base %d: %s, %v", n, base, text, err)
		}
	}
	expect(t, "-9223372036854775808 100000000 zz", strconv.Itoa(math.MinInt64), strconv.Itoa(1e8), strconv.FormatUint(1295, 36))
	for text, want := range map[string]string{
		"-0x_80": "-128 <nil>", "0b1_1": "3 <nil>", "017": "15 <nil>",
		"128":  `127 strconv.ParseInt: parsing "128": value out of range`,
		"1__0": `0 strconv.ParseInt: parsing "1__0": invalid syntax`,
		"+":    `0 strconv.ParseInt: parsing "+": invalid syntax`,
	} {
		n, err := strconv.ParseInt(text, 0, 8)
		expect(t, want, n, err)
	}
}

func TestFormatFloat(t *testing.T) {
	for _, c := range []struct {
		f          float64
		format     byte
		prec, size int
		want       string
	}{
		{5e-324, 'g', -1, 64, "5e-324"}, {math.MaxFloat64, 'G', -1, 64, "1.7976931348623157E+308"}, {1e23, 'g', -1, 64, "1e+23"},
		{1e23, 'f', 0, 64, "99999999999999991611392"}, {0.1, 'e', 20, 64, "1.00000000000000005551e-01"},
		{0.5, 'f', 0, 64, "0"}, {1.5, 'f', 0, 64, "2"}, {0.125, 'f', 2, 64, "0.12"}, {9.995, 'f', 2, 64, "9.99"}, {999.9, 'g', 3, 64, "1e+03"},
		{1e-7, 'f', 3, 64, "0.000"}, {0.00001234, 'g', -1, 64, "1.234e-05"}, {0, 'e', 2, 64, "0.00e+00"}, {0.1, 'g', -1, 32, "0.1"},
		{0x1p-12, 'g', -1, 32, "0.00024414063"}, {-1.96875, 'x', 1, 64, "-0x1.0p+01"}, {1, 'b', -1, 32, "8388608p-23"}, {math.Inf(1), 'f', 1, 64, "+Inf"},
	} {
		expect(t, c.want, strconv.FormatFloat(c.f, c.format, c.prec, c.size))
	}
}

func TestFloatsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	for range 20000 {
		f := math.Float64frombits(random.Uint64() % (0x7FF << 52))
		for _, text := range []string{strconv.FormatFloat(f, 'e', -1, 64), strconv.FormatFloat(f, 'e', 16+random.Intn(9), 64), strconv.FormatFloat(f, 'x', -1, 64)} {
			if back, err := strconv.ParseFloat(text, 64); back != f || err != nil {
				t.Fatalf("%b: %s gives %b, %v", f, text, back, err)
			}
		}
	}
}

func TestParseFloatNearMidpoints(t *testing.T) {
	const midpoint = "1.00000000000000011102230246251565404236316680908203125"
	for text, want := range map[string]float64{
		midpoint: 1, midpoint + strings.Repeat("0", 900) + "1": 1 + 0x1p-52, "9007199254740993": 1 << 53, "9007199254740995": 1<<53 + 4,
		"2.4703282292062327e-324": 0, "2.4703282292062328e-324": 5e-324, "1.7976931348623159e308": math.Inf(1), "0x1.00000000000008p0": 1,
	} {
		if got, _ := strconv.ParseFloat(text, 64); got != want {
			t.Errorf("%.60s gives %b", text, got)
		}
	}
	c, err := strconv.ParseComplex("(1e3-Infi)", 128)
	expect(t, "(1000-Infi) <nil>", strconv.FormatComplex(c, 'g', -1, 128), err)
}

func TestQuote(t *testing.T) {
	const s = "a\"\\\n\x00\xffé\u00a0\U000e0001"
	expect(t, `"a\"\\\n\x00\xffé\u00a0\U000e0001" "\u00e9" '\''`, strconv.Quote(s), strconv.QuoteToASCII("é"), strconv.QuoteRune('\''))
	for literal, want := range map[string]string{strconv.Quote(s): s, "`a\r\\`": `a\`, `'\101'`: "A", `'ab'`: "", `"\400"`: "", `"a`: "", `"\ud800"`: ""} {
		if got, err := strconv.Unquote(literal); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %q, %v", literal, got, err)
		}
	}
}
