// A goroutine that reads from a socket holds no P and no thread until there is something to read.
package main

import (
	"log"
	"net"
	"runtime"
	"time"
)

// work keeps a processor busy, as a computation would.
func work(duration time.Duration) {
	for start := time.Now(); time.Since(start) < duration; {
	}
}

func client(address string) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	for range 3 {
		time.Sleep(3 * time.Millisecond)
		work(time.Millisecond / 2)
		conn.Write([]byte{1})
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go client(listener.Addr().String())
	conn, err := listener.Accept()
	if err != nil {
		log.Fatal(err)
	}
	request := make([]byte, 1)
	for {
		_, err := conn.Read(request)
		if err != nil {
			return
		}
		work(time.Millisecond)
	}
}
