package http

import (
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"
	"sync"
)

// A Handler answers a request. If it panics, the server logs that and drops the connection.
type Handler interface {
	ServeHTTP(ResponseWriter, *Request)
}

// A HandlerFunc makes a function a Handler.
type HandlerFunc func(ResponseWriter, *Request)

// ServeHTTP calls f.
func (f HandlerFunc) ServeHTTP(w ResponseWriter, r *Request) { f(w, r) }

// Error answers with a status and a line of plain text.
func Error(w ResponseWriter, error string, code int) {
	h := w.Header()
	delete(h, "Content-Length")
	h.Set("Content-Type", "text/plain; charset=utf-8")
	h.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(code)
	io.WriteString(w, error+"\n")
}

// NotFound answers with status 404.
func NotFound(w ResponseWriter, r *Request) { Error(w, "404 page not found", StatusNotFound) }

// NotFoundHandler returns a handler that calls NotFound.
func NotFoundHandler() Handler { return HandlerFunc(NotFound) }

// cleanPath is like path.Clean, but roots the path and keeps a final slash.
func cleanPath(p string) string {
	if strings.HasPrefix(p, "/") && !strings.Contains(p, "//") && !strings.Contains(p, "/.") {
		return p
	}
	clean := path.Clean("/" + p)
	if strings.HasSuffix(p, "/") && clean != "/" {
		clean += "/"
	}
	return clean
}

var htmlEscaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;")
})

func escapeHTML(s string) string { return htmlEscaper().Replace(s) }

// Redirect answers with a 3xx status and a location, which may be relative to the request's path.
func Redirect(w ResponseWriter, r *Request, location string, code int) {
	if u, err := url.Parse(location); err == nil && u.Scheme == "" && u.Host == "" {
		target, _, _ := strings.Cut(location, "?")
		query := location[len(target):]
		if !strings.HasPrefix(target, "/") {
			dir, _ := path.Split(r.URL.EscapedPath())
			target = dir + target
		}
		location = cleanPath(target) + query
	}
	var ascii []byte
	for _, c := range []byte(location) {
		if c < 0x80 {
			ascii = append(ascii, c)
		} else {
			ascii = fmt.Appendf(ascii, "%%%x", c)
		}
	}
	h := w.Header()
	h.Set("Location", string(ascii))
	explains := !h.has("Content-Type") && (r.Method == MethodGet || r.Method == MethodHead)
	if explains {
		h.Set("Content-Type", "text/html; charset=utf-8")
	}
	if w.WriteHeader(code); explains && r.Method == MethodGet {
		io.WriteString(w, `<a href="`+escapeHTML(location)+`">`+StatusText(code)+"</a>.\n\n")
	}
}

// RedirectHandler returns a handler that calls Redirect.
func RedirectHandler(url string, code int) Handler {
	return HandlerFunc(func(w ResponseWriter, r *Request) { Redirect(w, r, url, code) })
}

func (r *Request) withURL(u url.URL) *Request {
	copied := *r
	copied.URL = &u
	return &copied
}

// StripPrefix removes a prefix from the request's path and calls h, or else answers with status 404.
func StripPrefix(prefix string, h Handler) Handler {
	return HandlerFunc(func(w ResponseWriter, r *Request) {
		u := *r.URL
		if !strings.HasPrefix(u.Path, prefix) || u.RawPath != "" && !strings.HasPrefix(u.RawPath, prefix) {
			NotFound(w, r)
			return
		}
		u.Path, u.RawPath = u.Path[len(prefix):], strings.TrimPrefix(u.RawPath, prefix)
		h.ServeHTTP(w, r.withURL(u))
	})
}

// AllowQuerySemicolons turns the semicolons of the request's query into ampersands, and calls h.
func AllowQuerySemicolons(h Handler) Handler {
	return HandlerFunc(func(w ResponseWriter, r *Request) {
		u := *r.URL
		u.RawQuery = strings.ReplaceAll(u.RawQuery, ";", "&")
		h.ServeHTTP(w, r.withURL(u))
	})
}

// MaxBytesHandler puts a MaxBytesReader around the request's body, and calls h.
func MaxBytesHandler(h Handler, n int64) Handler {
	return HandlerFunc(func(w ResponseWriter, r *Request) {
		copied := *r
		copied.Body = MaxBytesReader(w, r.Body, n)
		h.ServeHTTP(w, &copied)
	})
}
