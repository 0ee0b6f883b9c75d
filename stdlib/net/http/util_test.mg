package http_test

import (
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

func TestReverseProxy(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			c, buffered, _ := w.(http.Hijacker).Hijack()
			defer c.Close()
			io.WriteString(c, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
			io.CopyN(c, buffered, 4)
			return
		}
		w.Header().Set("Trailer", "T")
		io.WriteString(w, results(r.RequestURI, r.Header["X-Forwarded-For"], r.Header["Hop"], string(must(io.ReadAll(r.Body)))))
		w.Header().Set("T", "end")
	})
	front := serve(t, (&httputil.ReverseProxy{Transport: backend.Client().Transport, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(must(url.Parse(backend.URL + "/base?a")))
		r.SetXForwarded()
	}}).ServeHTTP)
	req := must(http.NewRequest("POST", front.URL+"/x%2Fy?b", strings.NewReader("body")))
	req.Header = http.Header{"X-Forwarded-For": {"forged"}, "Connection": {"hop"}, "Hop": {"1"}}
	resp := must(front.Client().Do(req))
	expect(t, text(resp, nil), "200 /base/x%2Fy?a&b [127.0.0.1] [] body")
	expect(t, resp.Trailer, "map[T:[end]]")

	req = must(http.NewRequest("GET", front.URL, nil))
	req.Header = http.Header{"Connection": {"Upgrade"}, "Upgrade": {"echo"}}
	resp = must(front.Client().Do(req))
	io.WriteString(resp.Body.(io.Writer), "ping")
	expect(t, text(resp, nil), "101 ping")
}

func TestDumpsLeaveTheBody(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Date"] = nil
		r.Header = nil
		w.Write(must(httputil.DumpRequest(r, true)))
		io.Copy(w, r.Body)
	})
	req := must(http.NewRequest("PUT", s.URL, strings.NewReader("ab")))
	req.Host = "h"
	resp := must(s.Client().Do(req))
	const head, body = "HTTP/1.1 200 OK\r\nContent-Length: 31\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n", "PUT / HTTP/1.1\r\nHost: h\r\n\r\nabab"
	expect(t, string(must(httputil.DumpResponse(resp, false))), head)
	expect(t, string(must(httputil.DumpResponse(resp, true))), head+body)
	expect(t, text(resp, nil), "200 "+body)
}
