// Correct: a pipe, and a child process that takes real time while a virtual timeout is pending.
package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

func main() {
	r, w, _ := os.Pipe()
	go func() {
		time.Sleep(time.Hour)
		w.WriteString("hello")
		w.Close()
	}()
	text, _ := io.ReadAll(r)

	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	command := exec.CommandContext(ctx, "cat")
	command.Stdin = strings.NewReader(string(text))
	if echo, err := command.Output(); string(echo) != "hello" {
		panic(err)
	}
}
