// A server outlives a shortage of descriptors, which the collector ends by closing forgotten files.
// also: stress
package main

import (
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"syscall"
)

type complaints chan string

func (c complaints) Write(p []byte) (int, error) {
	c <- string(p)
	return len(p), nil
}

func main() {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	client, _ := net.Dial("tcp", listener.Addr().String())
	fmt.Fprint(client, "GET / HTTP/1.0\r\n\r\n")

	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: 64})
	var hoard []*os.File
	for {
		f, err := os.Open(".")
		if err != nil {
			fmt.Println(err, errors.Is(err, syscall.EMFILE))
			break
		}
		hoard = append(hoard, f)
	}

	logged := make(complaints, 100)
	go (&http.Server{ErrorLog: log.New(logged, "", 0)}).Serve(listener)
	fmt.Println(strings.Contains(<-logged, "too many open files; retrying"))
	runtime.KeepAlive(hoard)
	clear(hoard)
	runtime.GC()

	var version, status string
	fmt.Fscan(client, &version, &status)
	fmt.Println(version, status)
}
