// What net/http refuses although Go's does not.
package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
)

func main() {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	address := server.Listener.Addr().String()

	_, err := server.Client().Get("https://" + address)
	fmt.Println(strings.Replace(err.Error(), address, "ADDRESS", 1))

	// Section 6.1 of RFC 9112 ends the connection after either of these, so the second request goes unanswered.
	for _, start := range []string{"POST / HTTP/1.1\r\nContent-Length: 5", "POST / HTTP/1.0\r\nConnection: keep-alive"} {
		conn, _ := net.Dial("tcp", address)
		io.WriteString(conn, start+"\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\nGET / HTTP/1.0\r\n\r\n")
		reply, _ := io.ReadAll(conn)
		conn.Close()
		status, _, _ := strings.Cut(string(reply), "\r")
		fmt.Println(status, strings.Count(string(reply), "\r\n\r\n"))
	}
}
