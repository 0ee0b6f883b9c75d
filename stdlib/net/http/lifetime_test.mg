package http_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func sayOK(w http.ResponseWriter, r *http.Request) { io.WriteString(w, "ok") }

// A watchedConn hides its descriptor, and tells when it is closed.
type watchedConn struct {
	net.Conn
	closed chan bool
}

func (c watchedConn) Close() error { c.closed <- true; return c.Conn.Close() }

func TestIdleConnectionsEndWithTheirServer(t *testing.T) {
	s := serve(t, sayOK, func(s *http.Server) { s.IdleTimeout = time.Millisecond })
	closed := make(chan bool, 10)
	client := &http.Client{Transport: &http.Transport{Dial: func(network, address string) (net.Conn, error) {
		return watchedConn{must(net.Dial(network, address)), closed}, nil
	}}}
	for range 2 {
		expect(t, text(client.Post(s.URL, "text/plain", strings.NewReader("x"))), "200 ok")
		<-closed
	}
}

func TestTheOldestIdleConnectionMakesRoom(t *testing.T) {
	var opened atomic.Int32
	client := &http.Client{Transport: &http.Transport{MaxIdleConns: 1, Dial: func(network, address string) (net.Conn, error) {
		opened.Add(1)
		return net.Dial(network, address)
	}}}
	text(client.Get(serve(t, sayOK).URL))
	busy := serve(t, sayOK)
	for range 5 {
		text(client.Get(busy.URL))
	}
	expect(t, opened.Load(), "2")
}

func TestTimeoutsCoverDialsAndInterimResponses(t *testing.T) {
	never := make(chan bool)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for range 40 {
			w.WriteHeader(http.StatusProcessing)
		}
		<-never
	})
	defer close(never)
	_, err := (&http.Client{Transport: &http.Transport{ResponseHeaderTimeout: 20 * time.Millisecond}}).Get(s.URL)
	expect(t, err.(net.Error).Timeout(), "true")
	stuck := func(string, string) (net.Conn, error) { <-never; return nil, io.EOF }
	_, err = (&http.Client{Timeout: time.Millisecond, Transport: &http.Transport{Dial: stuck}}).Get(s.URL)
	expect(t, err.(net.Error).Timeout(), "true")
}

func TestTheFirstLookAtTheContextSeesAClosedServer(t *testing.T) {
	started, closed, seen := make(chan bool), make(chan bool), make(chan error)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		started <- true
		<-closed
		seen <- r.Context().Err()
	})
	io.WriteString(dial(t, s), "GET / HTTP/1.1\r\nHost: a\r\n\r\n")
	<-started
	s.Config.Close()
	time.Sleep(100 * time.Millisecond) // Go notices on another goroutine.
	close(closed)
	expect(t, <-seen, context.Canceled.Error())
}

func TestCloseSkipsTheRestOfABody(t *testing.T) {
	input := bufio.NewReader(strings.NewReader(strings.Repeat("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nhello", 2)))
	must(http.ReadRequest(input)).Body.Close()
	expect(t, must(http.ReadRequest(input)).Method, "POST")
}

func TestARefusalDoesNotWaitForTheUpload(t *testing.T) {
	for length, handler := range map[string]http.HandlerFunc{
		"1000":    func(w http.ResponseWriter, r *http.Request) { w.Header().Set("Connection", "close") },
		"1000000": func(w http.ResponseWriter, r *http.Request) { w.Write(make([]byte, 3000)) },
	} {
		c := dial(t, serve(t, handler))
		io.WriteString(c, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: "+length+"\r\n\r\nabc")
		expect(t, must(http.ReadResponse(bufio.NewReader(c), nil)).Close, "true")
	}
}

func TestTheJarFollowsHostsAndRedirects(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if http.SetCookie(w, &http.Cookie{Name: "s", Value: "new"}); r.URL.Path == "/away" {
			http.Redirect(w, r, "/", http.StatusFound)
			return
		}
		io.WriteString(w, r.Header.Get("Cookie"))
	})
	client := &http.Client{Jar: must(cookiejar.New(nil))}
	for _, host := range []string{"a.test", "b.test"} {
		req := must(http.NewRequest("GET", s.URL, nil))
		req.Host = host
		expect(t, text(client.Do(req)), "200 ")
	}
	req := must(http.NewRequest("GET", s.URL+"/away", nil))
	req.AddCookie(&http.Cookie{Name: "s", Value: "old"})
	expect(t, text(client.Do(req)), "200 s=new")
}

func TestATunnelPassesOnAHalfClose(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) {
		c, buffered, _ := w.(http.Hijacker).Hijack()
		defer c.Close()
		io.WriteString(c, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
		c.Write(must(io.ReadAll(buffered)))
	})
	c := dial(t, serve(t, httputil.NewSingleHostReverseProxy(must(url.Parse(backend.URL))).ServeHTTP))
	io.WriteString(c, "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
	input := bufio.NewReader(c)
	must(http.ReadResponse(input, nil))
	io.WriteString(c, "hi")
	c.CloseWrite()
	expect(t, string(must(io.ReadAll(input))), "hi")
}
