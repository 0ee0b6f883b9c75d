// A call that starts after a deadline or a Close fails, even with data waiting or another call in the kernel.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	client, _ := net.Dial("tcp", listener.Addr().String())
	server, _ := listener.Accept()
	buffer, late := make([]byte, 64), 0
	for range 50 {
		client.Write([]byte("x"))
		server.Read(buffer)
		client.Write([]byte("y"))
		server.SetReadDeadline(time.Now().Add(-time.Second))
		if _, err := server.Read(buffer); errors.Is(err, os.ErrDeadlineExceeded) {
			late++
			server.SetReadDeadline(time.Time{})
			server.Read(buffer)
		}
		server.SetReadDeadline(time.Time{})
	}
	fmt.Println("timed out:", late)

	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	client.(*net.TCPConn).CloseWrite()
	client.Write([]byte("z"))
	fmt.Println(<-broken)

	var ends [2]int
	syscall.Pipe(ends[:])
	file := os.NewFile(uintptr(ends[0]), "blocking")
	go file.Read(buffer)
	time.Sleep(20 * time.Millisecond)
	file.Close()
	_, err := file.Read(make([]byte, 1))
	fmt.Println(err)

	syscall.Kill(os.Getpid(), syscall.Signal(40))
	fmt.Println("a real-time signal does no harm")
}
