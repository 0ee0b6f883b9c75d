package flag_test

import (
	"flag"
	"fmt"
	"io"
	"math/big"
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

func newFlags(output io.Writer) *flag.FlagSet {
	f := flag.NewFlagSet("tool", flag.ContinueOnError)
	f.SetOutput(output)
	f.Bool("v", false, "say more")
	f.Int("n", 3, "the `count`\nof tries")
	f.String("name", "x", "a name")
	f.Duration("wait", 0, "how long")
	f.TextVar(new(big.Int), "big", big.NewInt(7), "a number")
	return f
}

func TestParse(t *testing.T) {
	f := newFlags(io.Discard)
	err := f.Parse(strings.Fields("-v --n 0x10 -wait=1m -big 12 -- -name"))
	var given []any
	f.Visit(func(f *flag.Flag) { given = append(given, f.Value.(flag.Getter).Get()) })
	expect(t, "<nil> [12 16 true 1m0s] [-name]", err, given, f.Args())
	expect(t, "*flag.boolValue *flag.durationValue", fmt.Sprintf("%T %T", f.Lookup("v").Value, f.Lookup("wait").Value))
}

func TestMistakes(t *testing.T) {
	for argument, want := range map[string]string{
		"-x": "flag provided but not defined: -x", "-n": "flag needs an argument: -n", "---v": "bad flag syntax: ---v",
		"-n=z": `invalid value "z" for flag -n: parse error`, "-v=z": `invalid boolean value "z" for -v: parse error`,
	} {
		expect(t, want, newFlags(io.Discard).Parse([]string{argument}))
	}
}

func TestUsage(t *testing.T) {
	var text strings.Builder
	expect(t, "flag: help requested", newFlags(&text).Parse([]string{"-h"}))
	expect(t, `Usage of tool:
  -big value
    	a number (default 7)
  -n count
    	the count
    	of tries (default 3)
  -name string
    	a name (default "x")
  -v	say more
  -wait duration
    	how long
`, &text)
}
