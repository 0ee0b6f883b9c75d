package testing

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

// InternalExample names an example function, and what it must print, for the generated main package.
type InternalExample struct {
	Name      string
	F         func()
	Output    string
	Unordered bool
}

func (s *session) runExample(example InternalExample) {
	if admitted, _ := s.filter.admits(example.Name); !admitted {
		return
	}
	s.ranAny.Store(true)
	s.announce("RUN", example.Name, "")
	start := time.Now()
	restore := captureStdout()
	returned := false
	defer func() {
		complaint := example.compare(restore())
		verdict := "PASS"
		if complaint != "" || !returned {
			verdict = "FAIL"
			s.failedAny.Store(true)
		}
		if verdict == "FAIL" || s.verbose {
			s.print(example.Name, fmt.Sprintf("--- %s: %s (%.2fs)\n%s", verdict, example.Name, time.Since(start).Seconds(), complaint))
		}
	}()
	example.F()
	returned = true
}

// captureStdout returns a function that ends the capture and gives what was written.
func captureStdout() (restore func() string) {
	reader, writer, err := os.Pipe()
	if err != nil {
		fmt.Fprintln(os.Stderr, "testing:", err)
		os.Exit(1)
	}
	captured := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(reader)
		reader.Close()
		captured <- text
	}()
	original := os.Stdout
	os.Stdout = writer
	return func() string {
		os.Stdout = original
		writer.Close()
		return string(<-captured)
	}
}

// compare returns "" if the output is right.
func (e InternalExample) compare(output string) (complaint string) {
	got, want := strings.TrimSpace(output), strings.TrimSpace(e.Output)
	switch {
	case got == want || e.Unordered && slices.Equal(sortedLines(got), sortedLines(want)):
		return ""
	case e.Unordered:
		return "got:\n" + output + "\nwant (unordered):\n" + want + "\n\n"
	}
	return "got:\n" + got + "\nwant:\n" + want + "\n"
}

func sortedLines(text string) []string {
	lines := strings.Split(text, "\n")
	slices.Sort(lines)
	return lines
}
