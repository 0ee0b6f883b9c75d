package main

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A chunk is large enough that passing it over a channel costs little beside counting it.
const chunkSize = 64 << 10

// Count returns how often each word occurs. A word is a run of letters, taken in lower case.
func Count(input io.Reader, workers int) (map[string]int, error) {
	workers = max(workers, 1)
	chunks := make(chan string, workers)
	results := make(chan map[string]int)
	for range workers {
		go func() { results <- countChunks(chunks) }()
	}

	scanner := bufio.NewScanner(input)
	scanner.Buffer(make([]byte, chunkSize), 1<<30)
	scanner.Split(splitChunk)
	for scanner.Scan() {
		chunks <- scanner.Text()
	}
	close(chunks)

	total := <-results
	for range workers - 1 {
		for word, n := range <-results {
			total[word] += n
		}
	}
	return total, scanner.Err()
}

// splitChunk takes all that has been read up to the last white space, so that no word is cut in two.
func splitChunk(data []byte, atEOF bool) (advance int, chunk []byte, err error) {
	if advance = len(data); !atEOF {
		advance = bytes.LastIndexAny(data, " \t\n") + 1
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

func countChunks(chunks <-chan string) map[string]int {
	counts := map[string]int{}
	for chunk := range chunks {
		for word := range strings.FieldsFuncSeq(strings.ToLower(chunk), func(r rune) bool { return !unicode.IsLetter(r) }) {
			counts[word]++
		}
	}
	return counts
}

// Commonest returns up to n words, by falling count and then in alphabetical order.
func Commonest(counts map[string]int, n uint) []string {
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	return words[:min(n, uint(len(words)))]
}
