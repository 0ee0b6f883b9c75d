package regexp_test

import (
	"fmt"
	"regexp"
	"regexp/syntax"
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

func TestSubmatches(t *testing.T) {
	for _, c := range [][3]string{
		{`a(b*)(c)?`, "xabb", "[1 4 2 4 -1 -1]"}, {`(a|ab)(c|bcd)`, "abcd", "[0 4 0 1 1 4]"}, {`(a*)*`, "b", "[0 0 0 0]"},
		{`(?U)(a+)(a{2,3}?)`, "aaaaa", "[0 4 0 1 1 4]"}, {`(?i)k\pL[^\d]`, "\u212Aéx", "[0 6]"}, {`(?m)^\bb$`, "a\nb\n", "[2 3]"},
		{`^b`, "ab", "[]"}, {`\Q.*\E[[:upper:]\x{e9}-]+`, ".*A-é", "[0 6]"}, {`.`, "\n\xff", "[1 2]"}, {`\p{Greek}+`, "aβγ", "[1 5]"},
	} {
		re := regexp.MustCompile(c[0])
		tree, _ := syntax.Parse(c[0], syntax.Perl)
		expect(t, c[2], re.FindStringSubmatchIndex(c[1]))
		expect(t, c[2], re.FindReaderSubmatchIndex(strings.NewReader(c[1])))
		expect(t, c[2], regexp.MustCompile(tree.String()).FindSubmatchIndex([]byte(c[1])))
	}
	expect(t, "abc", regexp.MustCompilePOSIX(`a|abc|ab`).FindString("abc"))
}

func TestReplaceAndSplit(t *testing.T) {
	re := regexp.MustCompile(`(?P<key>\w+)=(\d*)`)
	expect(t, "1:a$ :b$ [[a=1 a 1]]", re.ReplaceAllString("a=1 b=", "$2:${key}$1x$$"), re.FindAllStringSubmatch("a=1 b=", 1))
	expect(t, `-b-é- ["" "b" "c" "d"] a\.b`, regexp.MustCompile(`a*`).ReplaceAllLiteralString("baaé", "-"),
		fmt.Sprintf("%q", regexp.MustCompile(`a*`).Split("abaacd", -1)), regexp.QuoteMeta("a.b"))
}

// Plain backtracking would never finish these, and the last two outgrow the backtracker's memory.
func TestTimeIsLinear(t *testing.T) {
	expect(t, "false", regexp.MustCompile(`(a*)*(a|aa)+b`).MatchString(strings.Repeat("a", 20000)))
	long := "x" + strings.Repeat("a", 300000)
	expect(t, "[1 300002 300000 300001]", regexp.MustCompile(`\B(a)*b`).FindStringSubmatchIndex(long+"b"))
	expect(t, "false", regexp.MustCompile(`(a)*b`).MatchString(long))
}

func TestMistakes(t *testing.T) {
	for pattern, want := range map[string]string{
		`a(b`: "missing closing ): `a(b`", `a**`: "invalid nested repetition operator: `**`", `[z-a]`: "invalid character class range: `z-a`",
		`(a{40}){40}`: "invalid repeat count: `{40}`", `\1`: "invalid escape sequence: `\\1`", `(?=a)`: "invalid or unsupported Perl syntax: `(?=`",
	} {
		_, err := regexp.Compile(pattern)
		expect(t, "error parsing regexp: "+want, err)
	}
	_, err := regexp.Compile(strings.Repeat("(", 2000) + strings.Repeat(")", 2000))
	expect(t, "expression nests too deeply", err.(*syntax.Error).Code)
}

func TestMatchStopsAtTheFirstEndOfAMatch(t *testing.T) {
	re, text := regexp.MustCompile(`a.*b`), strings.Repeat("ab", 1<<20)
	for i := range 1000 {
		if !re.MatchString(text[i:]) {
			t.Fatal(i)
		}
	}
	if r := strings.NewReader(text); !re.MatchReader(r) || r.Len() < len(text)-10 {
		t.Error(r.Len())
	}
	if far := strings.Repeat("a", 10000); re.MatchString(far) || !re.MatchString(far+"b") {
		t.Error("wrong far from the start")
	}
}
