package http

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"internal/fields"
	"io"
	"maps"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
)

// A Request is one that a server has received, or that a client is to send.
type Request struct {
	Method     string // For a client, "" means GET.
	URL        *url.URL
	Proto      string
	ProtoMajor int
	ProtoMinor int
	Header     Header // Without Host, which has a field of its own.

	Body             io.ReadCloser                 // On a server it is never nil, and need not be closed.
	GetBody          func() (io.ReadCloser, error) // A fresh copy of Body, for a client that must send it again.
	ContentLength    int64                         // -1 if unknown; for a client with a Body, so is 0.
	TransferEncoding []string
	Close            bool // The connection ends after this request.
	Host             string

	Form          url.Values      // The query and the body's fields, after ParseForm.
	PostForm      url.Values      // The body's fields alone.
	MultipartForm *multipart.Form // Set by ParseMultipartForm.
	Trailer       Header          // Its values are complete once Body has been read.

	RemoteAddr string    // Set by a server.
	RequestURI string    // Set by a server: the target, as it was sent.
	TLS        *noTLS    // Always nil.
	Response   *Response // The redirect that led a client to this request.
	Pattern    string    // The pattern of a ServeMux that matched.

	ctx        context.Context
	match      match
	pathValues map[string]string // from SetPathValue
}

type noTLS struct{}

// NewRequest is NewRequestWithContext with the background context.
func NewRequest(method, url string, body io.Reader) (*Request, error) {
	return NewRequestWithContext(context.Background(), method, url, body)
}

// NewRequestWithContext returns a request for a client. If body is a *bytes.Buffer, *bytes.Reader or
// *strings.Reader, it sets ContentLength and GetBody too.
func NewRequestWithContext(ctx context.Context, method, rawURL string, body io.Reader) (*Request, error) {
	if method = cmp.Or(method, MethodGet); !fields.IsToken(method) {
		return nil, fmt.Errorf("net/http: invalid method %q", method)
	} else if ctx == nil {
		return nil, errors.New("net/http: nil Context")
	}
	u, err := url.Parse(rawURL)
	if err != nil {
		return nil, err
	}
	u.Host = strings.TrimSuffix(u.Host, ":")
	r := &Request{Method: method, URL: u, Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Header: Header{}, Host: u.Host, ctx: ctx}
	switch body := body.(type) {
	case nil:
	case *bytes.Buffer:
		content := bytes.NewReader(body.Bytes())
		r.setMemoryBody(body, content, content.Size(), content.Len())
	case *bytes.Reader:
		snapshot := *body
		r.setMemoryBody(body, &snapshot, body.Size(), body.Len())
	case *strings.Reader:
		snapshot := *body
		r.setMemoryBody(body, &snapshot, body.Size(), body.Len())
	case io.ReadCloser:
		r.Body = body
	default:
		r.Body = io.NopCloser(body)
	}
	return r, nil
}

// A memoryBody never makes its reader wait.
type memoryBody struct{ io.Reader }

func (memoryBody) Close() error { return nil }

// setMemoryBody takes a body that will give the last unread bytes of content.
func (r *Request) setMemoryBody(body io.Reader, content io.ReaderAt, size int64, unread int) {
	length := int64(unread)
	r.ContentLength, r.Body = length, memoryBody{body}
	r.GetBody = func() (io.ReadCloser, error) {
		if length == 0 {
			return NoBody, nil
		}
		return memoryBody{io.NewSectionReader(content, size-length, length)}, nil
	}
	if length == 0 {
		r.Body = NoBody
	}
}

func (r *Request) hasBody() bool { return r.Body != nil && r.Body != NoBody }

func (r *Request) closeBody() {
	if r.Body != nil {
		r.Body.Close()
	}
}

// An incoming is a request with the parts that it would otherwise allocate one by one.
type incoming struct {
	Request
	url    url.URL
	values [4]string
}

// ReadRequest reads a request as a server would.
func ReadRequest(b *bufio.Reader) (*Request, error) {
	r := new(incoming)
	if _, err := r.read(b, DefaultMaxHeaderBytes); err != nil {
		return nil, err
	}
	return &r.Request, nil
}

func (r *incoming) read(input *bufio.Reader, limit int) (h head, err error) {
	block, err := readHead(input, limit, r.parseLine)
	if err == nil {
		err = h.parse(block, true, !r.ProtoAtLeast(1, 1), r.values[:])
	}
	if err != nil {
		return h, err
	} else if h.hosts > 1 {
		return h, &refusal{StatusBadRequest, "too many Host headers", false}
	}
	r.Header, r.Host, r.Close, r.Body = h.header, cmp.Or(r.URL.Host, h.host), h.closes, NoBody
	if h.chunked || h.length > 0 {
		r.ContentLength, r.TransferEncoding, r.Trailer = h.length, h.transferEncoding(), h.trailer
		r.Body = h.newBody(input, &r.Trailer)
	}
	return h, nil
}

func (r *incoming) parseLine(line string) (err error) {
	method, rest := fields.CutToken(line)
	rest, hasTarget := strings.CutPrefix(rest, " ")
	end := strings.IndexByte(rest, ' ')
	if method == "" || !hasTarget || end < 0 {
		return malformed("malformed HTTP request", line)
	}
	r.Method, r.RequestURI, r.Proto = method, rest[:end], rest[end+1:]
	var ok bool
	if r.ProtoMajor, r.ProtoMinor, ok = ParseHTTPVersion(r.Proto); !ok {
		return malformed("malformed HTTP version", r.Proto)
	}
	if r.URL = &r.url; r.takePlainTarget() {
		return nil
	} else if method != MethodConnect || strings.HasPrefix(r.RequestURI, "/") {
		r.URL, err = url.ParseRequestURI(r.RequestURI)
	} else if r.URL, err = url.ParseRequestURI("http://" + r.RequestURI); err == nil {
		r.URL.Scheme = ""
	}
	if err != nil {
		return &refusal{StatusBadRequest, err.Error(), false}
	}
	return nil
}

// takePlainTarget fills in the URL of the usual target: a path with nothing to decode, and perhaps a query.
func (r *incoming) takePlainTarget() bool {
	target, end := r.RequestURI, 0
	for ; end < len(target); end++ {
		if c := target[end]; c|0x20-'a' >= 26 && c-'-' > '9'-'-' && c != '_' {
			break
		}
	}
	if end < len(target) {
		r.url.RawQuery = target[end+1:]
		if target[end] != '?' || r.url.RawQuery == "" || !fields.IsValue(target[end:]) || strings.Contains(target, "\t") {
			return false
		}
	}
	r.url.Path = target[:end]
	return end > 0 && target[0] == '/'
}

// Context returns the request's context. On a server it ends when the client goes or the handler returns.
func (r *Request) Context() context.Context {
	if r.ctx == nil {
		return context.Background()
	}
	return r.ctx
}

// WithContext returns a shallow copy of r with another context.
func (r *Request) WithContext(ctx context.Context) *Request {
	if ctx == nil {
		panic("nil context")
	}
	copied := *r
	copied.ctx = ctx
	return &copied
}

// Clone returns a deep copy of r, apart from its body, with another context.
func (r *Request) Clone(ctx context.Context) *Request {
	c := r.WithContext(ctx)
	if r.URL != nil {
		u := *r.URL
		c.URL = &u
	}
	c.Header, c.Trailer, c.TransferEncoding = r.Header.Clone(), r.Trailer.Clone(), slices.Clone(r.TransferEncoding)
	c.Form, c.PostForm = url.Values(Header(r.Form).Clone()), url.Values(Header(r.PostForm).Clone())
	if form := r.MultipartForm; form != nil {
		c.MultipartForm = &multipart.Form{Value: Header(form.Value).Clone(), File: maps.Clone(form.File)}
	}
	c.pathValues = maps.Clone(r.pathValues)
	return c
}

// ProtoAtLeast reports whether the request's version is at least major.minor.
func (r *Request) ProtoAtLeast(major, minor int) bool {
	return r.ProtoMajor > major || r.ProtoMajor == major && r.ProtoMinor >= minor
}

// UserAgent returns the field User-Agent.
func (r *Request) UserAgent() string { return r.Header.Get("User-Agent") }

// Referer returns the field Referer.
func (r *Request) Referer() string { return r.Header.Get("Referer") }

// BasicAuth returns the name and password in the field Authorization, if it has them.
func (r *Request) BasicAuth() (username, password string, ok bool) {
	scheme, encoded, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if username, password, ok = strings.Cut(string(decoded), ":"); !ok || err != nil || !isWord(scheme, "basic") {
		return "", "", false
	}
	return username, password, true
}

// SetBasicAuth puts a name and password, not encrypted, in the field Authorization.
func (r *Request) SetBasicAuth(username, password string) {
	r.Header.Set("Authorization", basicCredentials(url.UserPassword(username, password)))
}

func basicCredentials(user *url.Userinfo) string {
	password, _ := user.Password()
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
}

// PathValue returns what a wildcard of the request's pattern matched, or "".
func (r *Request) PathValue(name string) string {
	if value, found := r.pathValues[name]; found {
		return value
	}
	return r.match.wildcard(name)
}

// SetPathValue sets what PathValue returns for a name.
func (r *Request) SetPathValue(name, value string) {
	if r.pathValues == nil {
		r.pathValues = map[string]string{}
	}
	r.pathValues[name] = value
}
