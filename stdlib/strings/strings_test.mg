package strings_test

import (
	"fmt"
	"io"
	"math/rand"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode"
	"unsafe"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func randomText(random *rand.Rand, size int, pieces ...string) (text string) {
	for range random.Intn(size) {
		text += pieces[random.Intn(len(pieces))]
	}
	return text
}

func checkSearch(t *testing.T, s, sub string) {
	first, last := -1, -1
	for i := range len(s) - len(sub) + 1 {
		if s[i:i+len(sub)] == sub {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if strings.Index(s, sub) != first || strings.LastIndex(s, sub) != last || strings.Join(strings.Split(s, sub), sub) != s {
		t.Fatalf("%q in %q", sub, s)
	}
}

func TestSearch(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 3000 {
		checkSearch(t, randomText(random, 60, "a", "b", "cccccccc"), randomText(random, 5, "a", "b"))
	}
	for gap := range 700 {
		checkSearch(t, strings.Repeat(strings.Repeat("x", gap)+"a", 2)+"b"[:gap%2], "ab")
	}
	// Here nearly every place almost matches.
	run := strings.Repeat("a", 300)
	checkSearch(t, strings.Repeat(run, 9)+"b"+strings.Repeat(run, 9), run+"b"+run)
	checkSearch(t, strings.Repeat(run, 9), run+"b"+run)
}

func TestSearchStaysOnItsPage(t *testing.T) {
	pages, err := syscall.Mmap(-1, 0, 8192, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil || syscall.Mprotect(pages[4096:], syscall.PROT_NONE) != nil {
		t.Fatal("cannot make a guard page", err)
	}
	for n := 1; n < 100; n++ {
		s := unsafe.String(&pages[4096-n], n)
		expect(t, "-1 -1 -1 true 1", strings.IndexByte(s, 1), strings.LastIndexByte(s, 1), strings.Index(s, "ab"), strings.Count(s, "\x00") == n, len(strings.Fields(s)))
	}
}

func TestFields(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	for i := range 2000 {
		s := randomText(random, 50, []string{"a", "bc", " ", "\t", "\r\n", "\u2003", "é"}[:5+i%3]...)
		if got := strings.Fields(s); !slices.Equal(got, strings.FieldsFunc(s, unicode.IsSpace)) {
			t.Fatalf("%q gives %q", s, got)
		}
	}
}

func TestSplitAndTrim(t *testing.T) {
	expect(t, `["a" "b,c"] ["a," ""] ["é" "\xff"] [""] ["a\n" "b"]`, fmt.Sprintf("%q %q %q %q %q",
		strings.SplitN("a,b,c", ",", 2), strings.SplitAfter("a,", ","), strings.Split("é\xff", ""), strings.Split("", ","), slices.Collect(strings.Lines("a\nb"))))
	expect(t, "a b x 3", strings.TrimSpace("\u00a0 a b\n"), strings.Trim("é!xé", "!é"), strings.LastIndexAny("aéb", "bé"))
}

func TestTransform(t *testing.T) {
	expect(t, "ÉA1 ab A_b C'D -é-a- a?b", strings.ToUpper("éa1"), strings.ToLower("Ab"), strings.Title("a_b c'd"), strings.ReplaceAll("éa", "", "-"), strings.ToValidUTF8("a\xff\xfeb", "?"))
	expect(t, "true false", strings.EqualFold("Kσ", "\u212Aς"), strings.EqualFold("@", "`"))
	expect(t, "1b21 XaXOX", strings.NewReplacer("aa", "2", "a", "1", "ab", "3").Replace("abaaa"), strings.NewReplacer("", "X", "b", "O").Replace("ab"))
}

func TestBuilderRefusesCopies(t *testing.T) {
	var b strings.Builder
	b.WriteRune('é')
	b.WriteString(strings.Repeat("ab", 40))
	defer func() {
		expect(t, "82 strings: illegal use of non-zero Builder copied by value", len(b.String()), recover())
	}()
	copied := b
	copied.WriteByte('x')
}

func TestReader(t *testing.T) {
	r := strings.NewReader("aéz")
	r.Seek(-3, io.SeekEnd)
	c, size, _ := r.ReadRune()
	expect(t, "233 2 <nil> 3 strings.Reader.UnreadRune: previous operation was not ReadRune", c, size, r.UnreadRune(), r.Len(), r.UnreadRune())
}

func TestReplacerOfManyPairsPrefersTheFirst(t *testing.T) {
	pairs := []string{"k12", "A", "k1", "B", "k12", "C"}
	for i := range 100000 {
		pairs = append(pairs, fmt.Sprint("k", 99999-i), "D")
	}
	got := strings.NewReplacer(pairs...).Replace(strings.Repeat("k123 k13 k234 kk ", 50000) + "k2")
	if got != strings.Repeat("A3 B3 D kk ", 50000)+"D" {
		t.Error(got[:20])
	}
}
