// Each schedule reads a file on standard input from its start.
// RUN: echo hello > %t
// RUN: %mgo run -explore=20 %s < %t
package main

import (
	"io"
	"os"
)

func main() {
	if text, _ := io.ReadAll(os.Stdin); string(text) != "hello\n" {
		os.Exit(1)
	}
}
