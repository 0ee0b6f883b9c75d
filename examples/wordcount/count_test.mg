package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"
)

const sentence = "The café, the CAFÉ and the end.\n"

func TestCountIsTheSameWithAnyWorkers(t *testing.T) {
	const n = 10000 // Enough for several chunks.
	want := map[string]int{"the": 3 * n, "café": 2 * n, "and": n, "end": n}
	for _, workers := range []int{0, 1, 8} {
		got, err := Count(strings.NewReader(strings.Repeat(sentence, n)), workers)
		if err != nil || !maps.Equal(got, want) {
			t.Errorf("%d workers: got %v, %v", workers, got, err)
		}
	}
}

func TestWordLongerThanAChunk(t *testing.T) {
	word := strings.Repeat("x", 3*chunkSize)
	if got, err := Count(strings.NewReader("a "+word), 2); err != nil || len(got) != 2 || got[word] != 1 {
		t.Errorf("got %d words, %v", len(got), err)
	}
}

func TestReadErrorIsReported(t *testing.T) {
	broken := errors.New("broken")
	r, w := io.Pipe()
	w.CloseWithError(broken)
	if _, err := Count(r, 2); err != broken {
		t.Errorf("got %v", err)
	}
}

func ExampleCommonest() {
	counts, _ := Count(strings.NewReader(sentence), 2)
	fmt.Println(Commonest(counts, 3))
	// Output: [the café and]
}

func BenchmarkCount(b *testing.B) {
	text := strings.Repeat(sentence, 100000)
	for _, workers := range []int{1, 2, 4, 8} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Count(strings.NewReader(text), workers)
			}
		})
	}
}
