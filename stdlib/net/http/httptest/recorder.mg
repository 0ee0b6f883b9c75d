// Package httptest helps to test HTTP handlers and clients.
package httptest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// DefaultRemoteAddr is an address for a test to use as a client's.
const DefaultRemoteAddr = "1.2.3.4"

// NewRequest is NewRequestWithContext with the background context.
func NewRequest(method, target string, body io.Reader) *http.Request {
	return NewRequestWithContext(context.Background(), method, target, body)
}

// NewRequestWithContext returns a request as a server would pass it to a handler. The target is a path
// or a whole URL. It panics on an error.
func NewRequestWithContext(ctx context.Context, method, target string, body io.Reader) *http.Request {
	head := cmp.Or(method, http.MethodGet) + " " + target + " HTTP/1.1\r\nHost: example.com\r\n\r\n"
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(head)))
	if err != nil {
		panic("invalid NewRequest arguments; " + err.Error())
	}
	if r.RemoteAddr = "192.0.2.1:1234"; body != nil && body != http.NoBody {
		r.ContentLength, r.Body = -1, io.NopCloser(body)
	}
	switch body := body.(type) {
	case *bytes.Buffer, *bytes.Reader, *strings.Reader:
		r.ContentLength = int64(body.(interface{ Len() int }).Len())
	case io.ReadCloser:
		r.Body = body
	}
	return r.WithContext(ctx)
}

// A ResponseRecorder is an http.ResponseWriter that keeps what a handler did.
type ResponseRecorder struct {
	Code      int
	HeaderMap http.Header   // The handler's own map; Result has what would have been sent.
	Body      *bytes.Buffer // If nil, the body is dropped.
	Flushed   bool

	sent   http.Header // a copy made at WriteHeader
	result *http.Response
}

// NewRecorder returns a recorder with a body, and status 200.
func NewRecorder() *ResponseRecorder {
	return &ResponseRecorder{Code: http.StatusOK, HeaderMap: http.Header{}, Body: new(bytes.Buffer)}
}

// Header returns HeaderMap.
func (rw *ResponseRecorder) Header() http.Header {
	if rw.HeaderMap == nil {
		rw.HeaderMap = http.Header{}
	}
	return rw.HeaderMap
}

// WriteHeader records the first status, and the fields as they are then.
func (rw *ResponseRecorder) WriteHeader(code int) {
	if rw.sent != nil {
		return
	} else if code < 100 || code > 999 {
		panic("invalid WriteHeader code " + strconv.Itoa(code))
	}
	rw.Code, rw.sent = code, rw.Header().Clone()
}

// Write adds to Body.
func (rw *ResponseRecorder) Write(buf []byte) (int, error) {
	if _, typed := rw.Header()["Content-Type"]; rw.sent == nil && !typed && rw.HeaderMap.Get("Transfer-Encoding") == "" {
		rw.HeaderMap.Set("Content-Type", http.DetectContentType(buf))
	}
	if rw.WriteHeader(http.StatusOK); rw.Body != nil {
		rw.Body.Write(buf)
	}
	if rw.Code < http.StatusOK || rw.Code == http.StatusNoContent || rw.Code == http.StatusNotModified {
		return 0, http.ErrBodyNotAllowed
	}
	return len(buf), nil
}

// WriteString is Write for a string.
func (rw *ResponseRecorder) WriteString(str string) (int, error) { return rw.Write([]byte(str)) }

// Flush sets Flushed.
func (rw *ResponseRecorder) Flush() {
	rw.WriteHeader(http.StatusOK)
	rw.Flushed = true
}

// Result returns the response as a client would see it. Call it after the handler has returned.
func (rw *ResponseRecorder) Result() *http.Response {
	if rw.result != nil {
		return rw.result
	}
	rw.WriteHeader(cmp.Or(rw.Code, http.StatusOK))
	rw.result = &http.Response{
		Status: fmt.Sprintf("%03d %s", rw.Code, http.StatusText(rw.Code)), StatusCode: rw.Code,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: rw.sent, Trailer: rw.trailer(), Body: http.NoBody, ContentLength: -1,
	}
	if rw.Body != nil {
		rw.result.Body = io.NopCloser(bytes.NewReader(rw.Body.Bytes()))
	}
	if length, err := strconv.ParseUint(rw.sent.Get("Content-Length"), 10, 63); err == nil {
		rw.result.ContentLength = int64(length)
	}
	return rw.result
}

func (rw *ResponseRecorder) trailer() (trailer http.Header) {
	announced := "," + strings.ToLower(strings.ReplaceAll(strings.Join(rw.sent["Trailer"], ","), " ", "")) + ","
	for name, values := range rw.HeaderMap.Clone() {
		if name, prefixed := strings.CutPrefix(name, http.TrailerPrefix); prefixed || strings.Contains(announced, ","+strings.ToLower(name)+",") {
			if trailer == nil {
				trailer = http.Header{}
			}
			trailer[http.CanonicalHeaderKey(name)] = values
		}
	}
	return trailer
}
