// Opens loopback TCP connections to an echo server in the same process, and once all are open
// exchanges messages on each. The argument is how many connections; each takes two descriptors.
package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

var connections = 900

const trips, messageSize = 20, 64

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func echo(conn net.Conn) {
	defer conn.Close()
	message := make([]byte, messageSize)
	for {
		must(conn.SetReadDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadFull(conn, message); err != nil {
			return
		}
		_, err := conn.Write(message)
		must(err)
	}
}

func talk(conn net.Conn) (sum int64) {
	defer conn.Close()
	message := make([]byte, messageSize)
	for range trips {
		message[0]++
		_, err := conn.Write(message)
		must(err)
		_, err = io.ReadFull(conn, message)
		must(err)
		sum += int64(message[0])
	}
	return sum
}

func main() {
	if len(os.Args) > 1 {
		var err error
		if connections, err = strconv.Atoi(os.Args[1]); err != nil {
			panic(err)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	clients := make([]net.Conn, connections)
	for i := range clients {
		clients[i], err = net.Dial("tcp", listener.Addr().String())
		must(err)
		conn, err := listener.Accept()
		must(err)
		go echo(conn)
	}
	var wg sync.WaitGroup
	var sum atomic.Int64
	for _, conn := range clients {
		wg.Go(func() { sum.Add(talk(conn)) })
	}
	wg.Wait()
	fmt.Println(sum.Load())
}
