package http

import (
	"bufio"
	"io"
	"net/url"
	"strconv"
	"strings"
)

// A Response is one that a client has received.
type Response struct {
	Status     string // Such as "200 OK".
	StatusCode int
	Proto      string
	ProtoMajor int
	ProtoMinor int
	Header     Header

	Body             io.ReadCloser // It is never nil, and must be closed. Read it all to reuse the connection.
	ContentLength    int64         // -1 if unknown.
	TransferEncoding []string
	Close            bool   // The connection ends after this response.
	Uncompressed     bool   // Always false: the client does not ask for compression.
	Trailer          Header // Its values are complete once Body has been read.

	Request *Request
	TLS     *noTLS // Always nil.
}

const defaultMaxResponseHeader = 10 << 20

// ReadResponse reads the response to req, which may be nil for a GET.
func ReadResponse(r *bufio.Reader, req *Request) (*Response, error) {
	return readResponse(r, req, defaultMaxResponseHeader)
}

func readResponse(input *bufio.Reader, req *Request, limit int) (*Response, error) {
	r := &Response{Request: req, Body: NoBody}
	block, err := readHead(input, limit, r.parseLine)
	if err != nil {
		return nil, unexpected(err)
	}
	var h head
	if err := h.parse(block, false, !r.ProtoAtLeast(1, 1), nil); err != nil {
		return nil, err
	}
	r.Header, r.Close, r.ContentLength = h.header, h.closes, h.length
	r.TransferEncoding, r.Trailer = h.transferEncoding(), h.trailer
	switch {
	case req != nil && req.Method == MethodHead:
	case !allowsBody(r.StatusCode) || h.length == 0:
		r.ContentLength = 0
	default:
		r.Body, r.Close = h.newBody(input, &r.Trailer), h.closes || h.length < 0 && !h.chunked
	}
	return r, nil
}

func (r *Response) parseLine(line string) error {
	var ok bool
	if r.Proto, r.Status, ok = strings.Cut(line, " "); !ok {
		return malformed("malformed HTTP response", line)
	}
	r.Status = strings.TrimLeft(r.Status, " ")
	digits, _, _ := strings.Cut(r.Status, " ")
	code, err := strconv.ParseUint(digits, 10, 16)
	if r.StatusCode = int(code); err != nil || len(digits) != 3 {
		return malformed("malformed HTTP status code", digits)
	}
	if r.ProtoMajor, r.ProtoMinor, ok = ParseHTTPVersion(r.Proto); !ok {
		return malformed("malformed HTTP version", r.Proto)
	}
	return nil
}

// ProtoAtLeast reports whether the response's version is at least major.minor.
func (r *Response) ProtoAtLeast(major, minor int) bool {
	return r.ProtoMajor > major || r.ProtoMajor == major && r.ProtoMinor >= minor
}

// Location returns the field Location, resolved against the request's URL.
func (r *Response) Location() (*url.URL, error) {
	location := r.Header.Get("Location")
	if location == "" {
		return nil, ErrNoLocation
	} else if r.Request != nil && r.Request.URL != nil {
		return r.Request.URL.Parse(location)
	}
	return url.Parse(location)
}
