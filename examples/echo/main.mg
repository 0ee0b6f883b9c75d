// An echo server with a goroutine for each connection. One that is waiting for its client holds no
// thread: it is parked until the network poller sees data.
//
//	mgo run examples/echo/main.mg [ADDRESS]
//	nc 127.0.0.1 7007
package main

import (
	"fmt"
	"io"
	"net"
	"os"
)

func echo(conn net.Conn) {
	defer conn.Close()
	n, err := io.Copy(conn, conn)
	if err != nil {
		fmt.Fprintln(os.Stderr, "echo:", err)
	}
	fmt.Println(conn.RemoteAddr(), "left after", n, "bytes")
}

func serve(address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Println("listening on", listener.Addr())
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go echo(conn)
	}
}

func main() {
	address := "127.0.0.1:7007"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	fmt.Fprintln(os.Stderr, "echo:", serve(address))
	os.Exit(1)
}
