package http_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"
)

func text(resp *http.Response, err error) string {
	if err != nil {
		return errors.Unwrap(err).Error()
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err.Error()
	}
	return results(resp.StatusCode, string(body))
}

func TestConnectionsAreSharedAndLimited(t *testing.T) {
	var opened atomic.Int32
	s := serve(t, echo, func(s *http.Server) {
		s.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				opened.Add(1)
			}
		}
	})
	client := &http.Client{Transport: &http.Transport{MaxConnsPerHost: 2}}
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			for j := range 10 {
				body := strings.Repeat("x", i*j*100)
				expect(t, text(client.Post(s.URL, "", strings.NewReader(body))), "200 /"+body)
			}
		})
	}
	if all.Wait(); opened.Load() > 40 {
		t.Errorf("80 requests took %d connections", opened.Load())
	}
	s.CloseClientConnections()
	expect(t, text(client.Get(s.URL)), "200 /")
}

func TestStreamedBodies(t *testing.T) {
	s := serve(t, echo)
	large := strings.Repeat("0123456789", 300_000)
	req := must(http.NewRequest("PUT", s.URL, iotest.HalfReader(strings.NewReader(large))))
	req.Trailer = http.Header{"T": {"end"}}
	expect(t, text(s.Client().Do(req)) == "200 /"+large+"end", "true")
	expect(t, text(s.Client().Post(s.URL, "", iotest.ErrReader(errors.New("no data")))), "no data")
}

func TestRedirects(t *testing.T) {
	handler := func(w http.ResponseWriter, r *http.Request) {
		var code int
		if fmt.Sscan(r.URL.Query().Get("code"), &code); code != 0 {
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "a b"})
			http.Redirect(w, r, r.URL.Query().Get("to"), code)
		} else if r.URL.Path == "/loop" {
			http.Redirect(w, r, "loop", http.StatusFound)
		} else {
			user, _, _ := r.BasicAuth()
			io.WriteString(w, results(r.Method, string(must(io.ReadAll(r.Body))), user, r.Cookies()))
		}
	}
	s := serve(t, handler)
	client := &http.Client{Jar: must(cookiejar.New(nil)), Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("tcp", s.Listener.Addr().String())
		},
	}}
	for query, want := range map[string]string{
		"code=303&to=/end":               `200 GET  me [seen="a b"]`,
		"code=307&to=end":                `200 POST body me [seen="a b"]`,
		"code=308&to=http://other.test/": "200 POST body  []",
		"code=301&to=/loop":              "stopped after 10 redirects",
	} {
		req := must(http.NewRequest("POST", "http://first.test/?"+query, strings.NewReader("body")))
		req.SetBasicAuth("me", "secret")
		expect(t, text(client.Do(req)), want)
	}
}

func TestGivingUp(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/body" {
			w.(http.Flusher).Flush()
		}
		<-r.Context().Done()
	})
	_, err := (&http.Client{Timeout: 10 * time.Millisecond}).Get(s.URL)
	expect(t, results(os.IsTimeout(err), errors.Is(err, context.DeadlineExceeded)), "true true")
	impatient := &http.Client{Transport: &http.Transport{ResponseHeaderTimeout: 10 * time.Millisecond}}
	expect(t, text(impatient.Get(s.URL)), "net/http: timeout awaiting response headers")
	ctx, cancel := context.WithCancel(context.Background())
	resp := must(s.Client().Do(must(http.NewRequestWithContext(ctx, "GET", s.URL+"/body", nil))))
	cancel()
	expect(t, text(resp, nil), "context canceled")
}

func TestBadRequestsAreNotSent(t *testing.T) {
	s := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the request was sent") })
	req := must(http.NewRequest("GET", s.URL, nil))
	req.Header.Set("X", "a\r\nY: b")
	expect(t, text(s.Client().Do(req)), `net/http: invalid header field value for "X"`)
	req.Header, req.URL.RawQuery = http.Header{}, "a\r\nY: b"
	expect(t, text(s.Client().Do(req)), "net/http: can't write control character in Request.URL")
	expect(t, text(s.Client().Get("gopher"+strings.TrimPrefix(s.URL, "http"))), `unsupported protocol scheme "gopher"`)
}

func TestProxy(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		io.WriteString(w, r.RequestURI+" "+r.Header.Get("Proxy-Authorization"))
	})
	proxy := must(url.Parse(strings.Replace(s.URL, "//", "//a:b@", 1)))
	client := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
	expect(t, text(client.Get("http://far.test/x")), "200 http://far.test/x Basic YTpi")
}

func TestCookieText(t *testing.T) {
	const line = `a="b c"; Path=/x; Domain=x.test; Expires=Wed, 21 Oct 2015 07:28:00 GMT; Max-Age=0; HttpOnly; Secure; SameSite=Lax`
	expect(t, must(http.ParseSetCookie(line)), line)
	expect(t, (&http.Cookie{Name: "a", Value: "b;\r\nc"}).Valid(), "http: invalid byte ';' in Cookie.Value")
}
