package http

import (
	"cmp"
	"errors"
	"fmt"
	"internal/fields"
	"io"
	"slices"
	"strconv"
	"strings"
)

// An outgoing is the content of a request or response that is about to be written.
type outgoing struct {
	body    io.ReadCloser // nil if there is none
	length  int64         // -1 if it is not known
	chunked bool
	trailer Header
}

func newOutgoing(body io.ReadCloser, length int64, encoding []string, trailer Header) outgoing {
	if body == nil || body == NoBody {
		return outgoing{length: length}
	}
	o := outgoing{body, cmp.Or(length, -1), slices.Contains(encoding, "chunked"), trailer}
	if o.chunked {
		o.length = -1
	}
	return o
}

// appendFields appends the fields that frame the content.
func (o *outgoing) appendFields(b []byte, statesZero bool) []byte {
	if !o.chunked {
		if o.length > 0 || o.length == 0 && statesZero {
			b = appendField(b, "Content-Length", strconv.FormatInt(o.length, 10))
		}
		return b
	}
	var names []string
	for _, f := range o.trailer.sorted(nil) {
		if name := fields.Canonical(f.name); !isFramingField(name) {
			names = append(names, name)
		}
	}
	if b = appendField(b, "Transfer-Encoding", "chunked"); names != nil {
		b = appendField(b, "Trailer", strings.Join(names, ","))
	}
	return b
}

// A bodyError came from reading the content, not from the connection.
type bodyError struct{ error }

func (e bodyError) Unwrap() error { return e.error }

// write sends a head and the content, and closes the body. If the body is in memory, the head waits
// for it, so that both go in one packet.
func (o *outgoing) write(w io.Writer, pending []byte, inMemory bool) (err error) {
	if o.body == nil {
		_, err = w.Write(pending)
		return err
	}
	defer o.body.Close()
	if !inMemory {
		_, err = w.Write(pending)
		pending = pending[:0]
	}
	size := int64(32 << 10)
	if o.length >= 0 {
		size = min(size, o.length+1)
	}
	piece, sent := make([]byte, size), int64(0)
	for ended := false; !ended && err == nil; pending = pending[:0] {
		n, readErr := o.body.Read(piece)
		if sent, ended = sent+int64(n), readErr == io.EOF; readErr != nil && !ended {
			return bodyError{readErr}
		} else if o.length >= 0 && (sent > o.length || ended && sent < o.length) {
			rest, _ := io.Copy(io.Discard, o.body)
			return bodyError{fmt.Errorf("http: ContentLength=%d with Body length %d", o.length, sent+rest)}
		}
		if !o.chunked {
			pending = append(pending, piece[:n]...)
		} else if pending = appendChunk(pending, piece[:n]); ended {
			pending = appendLastChunk(pending, o.trailer)
		}
		if len(pending) > 0 {
			_, err = w.Write(pending)
		}
	}
	return err
}

// isHost reports whether s has only characters that a host and port may.
func isHost(s string) bool {
	for i := range len(s) {
		if c := s[i]; c-'0' > ':'-'0' && c|0x20-'a' >= 26 && c != '.' && strings.IndexByte("!$%&'()*+,-;=[]_~", c) < 0 {
			return false
		}
	}
	return true
}

// prepare returns the head of a request, and its content.
func (r *Request) prepare(forProxy, closes bool) (head []byte, content outgoing, err error) {
	if r.URL == nil {
		return nil, content, errors.New("http: Request.Write on Request with no Host or URL set")
	}
	method, host, target := cmp.Or(r.Method, MethodGet), cmp.Or(r.Host, r.URL.Host), r.URL.RequestURI()
	if forProxy && r.URL.Scheme != "" && r.URL.Opaque == "" {
		target = r.URL.Scheme + "://" + host + target
	} else if method == MethodConnect && r.URL.Path == "" {
		target = cmp.Or(r.URL.Opaque, host)
	}
	content = newOutgoing(r.Body, r.ContentLength, r.TransferEncoding, r.Trailer)
	switch content.chunked = content.length < 0 && content.body != nil; {
	case !fields.IsToken(method):
		return nil, content, fmt.Errorf("net/http: invalid method %q", method)
	case !isHost(host):
		return nil, content, errors.New("http: invalid Host header")
	case !fields.IsValue(target) || strings.Contains(target, "\t"):
		return nil, content, errors.New("net/http: can't write control character in Request.URL")
	case r.Body == nil && r.ContentLength != 0 || r.Body == NoBody && r.ContentLength > 0:
		return nil, content, fmt.Errorf("http: Request.ContentLength=%d with nil Body", r.ContentLength)
	}
	head = append(make([]byte, 0, 512), method+" "+target+" HTTP/1.1\r\nHost: "+host+"\r\n"...)
	if agent := r.Header.Get("User-Agent"); agent != "" || !r.Header.has("User-Agent") {
		head = appendField(head, "User-Agent", cmp.Or(agent, "Go-http-client/1.1"))
	}
	if closes && !hasItem(r.Header.Get("Connection"), "close") {
		head = appendField(head, "Connection", "close")
	}
	head = content.appendFields(head, method == MethodPost || method == MethodPut || method == MethodPatch)
	head = r.Header.appendTo(head, func(name string) bool {
		name = fields.Canonical(name)
		return name == "Host" || name == "User-Agent" || isFramingField(name)
	})
	return append(head, "\r\n"...), content, nil
}

func (r *Request) write(w io.Writer, forProxy bool) error {
	head, content, err := r.prepare(forProxy, r.Close)
	if err != nil {
		r.closeBody()
		return err
	}
	return content.write(w, head, false)
}

// Write writes the request as it goes on the wire, and closes its body.
func (r *Request) Write(w io.Writer) error { return r.write(w, false) }

// WriteProxy is like Write, but gives the whole URL, as a proxy needs.
func (r *Request) WriteProxy(w io.Writer) error { return r.write(w, true) }

// Write writes the response as it goes on the wire, and closes its body.
func (r *Response) Write(w io.Writer) error {
	code := strconv.Itoa(r.StatusCode)
	phrase := cmp.Or(strings.TrimPrefix(r.Status, code+" "), StatusText(r.StatusCode), "status code "+code)
	if !fields.IsValue(phrase) {
		return errors.New("net/http: can't write control character in Response.Status")
	}
	head := fmt.Appendf(nil, "HTTP/%d.%d %03d %s\r\n", r.ProtoMajor, r.ProtoMinor, r.StatusCode, phrase)
	content := newOutgoing(r.Body, r.ContentLength, r.TransferEncoding, r.Trailer)
	if (r.Close || content.length < 0 && !content.chunked && r.ProtoAtLeast(1, 1)) && !hasItem(r.Header.Get("Connection"), "close") {
		head = appendField(head, "Connection", "close")
	}
	head = r.Header.appendTo(content.appendFields(head, allowsBody(r.StatusCode)), isFramingField)
	if content.body != nil && r.Request != nil && r.Request.Method == MethodHead {
		defer content.body.Close()
		content.body = nil
	}
	return content.write(w, append(head, "\r\n"...), false)
}
