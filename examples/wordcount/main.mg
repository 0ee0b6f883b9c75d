// Wordcount prints the commonest words in its files, or in standard input, using every core.
//
//	mgo run ./examples/wordcount -top 5 README.md
//
// One goroutine cuts the input into chunks. Each worker counts chunks into a map of its own, so they
// share nothing but the channel, and the maps are merged at the end.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"
)

func main() {
	top := flag.Uint("top", 10, "how many words to print")
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "how many goroutines count")
	flag.Parse()
	log.SetFlags(0)

	var input io.Reader = os.Stdin
	if flag.NArg() > 0 {
		var parts []io.Reader
		for _, name := range flag.Args() {
			file, err := os.Open(name)
			if err != nil {
				log.Fatal(err)
			}
			defer file.Close()
			parts = append(parts, file, strings.NewReader("\n")) // A file's end also ends a word.
		}
		input = io.MultiReader(parts...)
	}
	counts, err := Count(input, *workers)
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range Commonest(counts, *top) {
		fmt.Printf("%7d %s\n", counts[word], word)
	}
}
