package http

import (
	"bufio"
	"io"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// A ResponseWriter is where a handler puts its response. It is valid until the handler returns.
type ResponseWriter interface {
	// Header returns the fields to send. After WriteHeader, only changes to trailers count.
	Header() Header
	// Write adds to the body, first calling WriteHeader(StatusOK) if need be.
	Write([]byte) (int, error)
	// WriteHeader sets the status. Any number of 1xx statuses may come before the final one.
	WriteHeader(statusCode int)
}

// A Flusher can send what has been written so far.
type Flusher interface {
	Flush()
}

// A Hijacker can hand its connection over to the handler, which must then close it.
type Hijacker interface {
	Hijack() (net.Conn, *bufio.ReadWriter, error)
}

// TrailerPrefix, before a name in ResponseWriter.Header, makes a trailer that was not announced.
const TrailerPrefix = "Trailer:"

// A response is a request on a server with all that is needed to answer it, in one allocation.
//
// WriteHeader puts the handler's fields on the wire's buffer at once, which spares a copy of the map.
// The start of the body is held back. If the handler ends by then, the length is known and everything
// leaves in one write; otherwise the head is committed, and the body goes in chunks.
type response struct {
	connection *connection
	request    incoming
	body       *body // the request's, or nil
	ctx        exchangeContext

	header   Header
	buffers  *buffers // from WriteHeader until finish
	trailers []string // the announced names
	status   int      // zero until WriteHeader
	length   int64    // as declared, or -1
	written  int64
	err      error // from the connection

	isHead, isOld                          bool
	hasType, hasDate, hasConnection        bool // The handler has decided on these fields.
	wantsChunks, wantsIdentity, saysClose  bool
	committed, chunked, closes, hasTimeout bool
}

// Connections share buffers, so that the few in use stay in the processor's cache.
type buffers struct{ wire, held []byte }

var spareBuffers = sync.Pool{New: func() any { return &buffers{make([]byte, 0, 4096), make([]byte, 0, mostHeld)} }}

const mostHeld = 2048

func (w *response) Header() Header {
	if w.header == nil {
		w.header = Header{}
	}
	return w.header
}

// invite asks for a body that the client is holding back.
func (w *response) invite() {
	if !w.committed {
		io.WriteString(w.connection.conn, "HTTP/1.1 100 Continue\r\n\r\n")
	}
}

func checkStatus(code int) {
	if code < 100 || code > 999 {
		panic("invalid WriteHeader code " + strconv.Itoa(code))
	}
}

func (w *response) appendStatusLine(b []byte, code int) []byte {
	b = append(b, "HTTP/1.1 "...)
	if w.isOld {
		b[len(b)-2] = '0'
	}
	b = append(b, byte('0'+code/100), byte('0'+code/10%10), byte('0'+code%10), ' ')
	if phrase := StatusText(code); phrase != "" {
		return append(append(b, phrase...), "\r\n"...)
	}
	return append(b, "status code "+strconv.Itoa(code)+"\r\n"...)
}

func (w *response) WriteHeader(code int) {
	if w.status != 0 {
		w.connection.server.logf("http: superfluous response.WriteHeader call")
		return
	}
	if checkStatus(code); code < StatusOK && code != StatusSwitchingProtocols {
		if !w.isOld {
			w.connection.conn.Write(append(w.header.appendTo(w.appendStatusLine(nil, code), isFramingField), "\r\n"...))
		}
		return
	}
	w.status, w.buffers = code, spareBuffers.Get().(*buffers)
	wire := w.appendStatusLine(w.buffers.wire[:0], code)
	valid := w.header.sorted(make([]field, 0, 8))
	for _, f := range valid {
		if w.note(f) {
			wire = appendField(wire, f.name, f.values...)
		}
	}
	if w.buffers.wire = wire; len(valid) < len(w.header) && len(w.trailer()) > 0 { // Some name has TrailerPrefix.
		w.wantsChunks = true
	}
}

// note takes in a field that bears on the message, and reports whether to send it as it is.
func (w *response) note(f field) (send bool) {
	value := ""
	if len(f.values) > 0 {
		value = f.values[0]
	}
	switch f.name {
	case "Content-Type":
		w.hasType = true
		return w.status != StatusNotModified
	case "Content-Encoding":
		w.hasType = w.hasType || value != "" // Compressed bytes would not show their type.
	case "Date":
		w.hasDate = true
	case "Content-Length":
		length, err := strconv.ParseUint(value, 10, 63)
		if err != nil || len(f.values) > 1 || !allowsBody(w.status) || w.header.Get("Transfer-Encoding") == "chunked" {
			return false
		}
		w.length = int64(length)
	case "Transfer-Encoding":
		w.wantsChunks, w.wantsIdentity = value == "chunked", value == "identity"
		return false
	case "Connection":
		w.saysClose = hasItem(value, "close")
		w.closes = w.closes || w.saysClose
		w.hasConnection = w.saysClose == w.closes || w.status == StatusSwitchingProtocols
		return w.hasConnection
	case "Trailer":
		w.trailers, w.wantsChunks = listItems(f.values...), true
	}
	return true
}

func (w *response) WriteString(s string) (int, error) {
	return w.Write(unsafe.Slice(unsafe.StringData(s), len(s)))
}

func (w *response) Write(p []byte) (int, error) {
	if w.status == 0 {
		w.WriteHeader(StatusOK)
	}
	switch {
	case w.err != nil || len(p) == 0:
		return 0, w.err
	case !allowsBody(w.status):
		return 0, ErrBodyNotAllowed
	case w.length >= 0 && w.written+int64(len(p)) > w.length:
		return 0, ErrContentLength
	}
	w.written += int64(len(p))
	b := w.buffers
	if len(b.held)+len(p) <= mostHeld {
		b.held = append(b.held, p...)
		return len(p), nil
	}
	const largestCopy = 32 << 10
	for rest := p; len(rest) > 0 && w.err == nil; {
		if w.committed && !w.chunked && !w.isHead && len(b.held)+len(b.wire) == 0 {
			w.send(rest)
			break
		}
		size := min(len(rest), largestCopy)
		b.held, rest = append(b.held, rest[:size]...), rest[size:]
		w.transmit(false)
	}
	if w.err != nil {
		return 0, w.err
	}
	return len(p), nil
}

func (w *response) ReadFrom(r io.Reader) (int64, error) { return io.Copy(struct{ io.Writer }{w}, r) }

// commit ends the head. isLast says that the whole body is known.
func (w *response) commit(isLast bool) {
	wire, held, hasBody := w.buffers.wire, w.buffers.held, allowsBody(w.status)
	if !w.hasDate {
		wire = append(wire, currentDateField()...)
	}
	switch {
	case !hasBody || w.length >= 0:
	case isLast && !w.wantsChunks && !w.wantsIdentity && (!w.isHead || w.written > 0):
		wire = append(strconv.AppendInt(append(wire, "Content-Length: "...), w.written, 10), "\r\n"...)
	case w.isHead:
	case w.isOld || w.wantsIdentity:
		w.closes = true
	default:
		w.chunked = true
	}
	if !w.hasType && len(held) > 0 {
		wire = appendField(wire, "Content-Type", DetectContentType(held))
	}
	switch w.closes = w.closes || !w.connection.server.keepsAlive() || w.body != nil && w.body.isTooMuch(); {
	case w.saysClose || w.status == StatusSwitchingProtocols:
	case w.closes && (!w.isOld || w.hasConnection):
		wire = append(wire, "Connection: close\r\n"...)
	case !w.closes && w.isOld && !w.hasConnection:
		wire = append(wire, "Connection: keep-alive\r\n"...)
	}
	if w.chunked {
		wire = append(wire, "Transfer-Encoding: chunked\r\n"...)
	}
	w.committed, w.buffers.wire = true, append(wire, "\r\n"...)
}

// transmit sends all that is buffered.
func (w *response) transmit(isLast bool) {
	if !w.committed {
		w.commit(isLast)
	}
	b := w.buffers
	if w.chunked {
		if b.wire = appendChunk(b.wire, b.held); isLast {
			b.wire = appendLastChunk(b.wire, w.trailer())
		}
	} else if !w.isHead {
		b.wire = append(b.wire, b.held...)
	}
	w.send(b.wire)
	b.wire, b.held = b.wire[:0], b.held[:0]
}

func (w *response) send(data []byte) {
	if w.err == nil && len(data) > 0 {
		if _, w.err = w.connection.conn.Write(data); w.err != nil {
			w.ctx.abort()
		}
	}
}

func (w *response) trailer() Header {
	trailer := Header{}
	for name, values := range w.header {
		if name, found := strings.CutPrefix(name, TrailerPrefix); found {
			trailer[name] = values
		}
	}
	for _, name := range w.trailers {
		trailer[CanonicalHeaderKey(name)] = w.header.Values(name)
	}
	return trailer
}

// finish completes the response, and reports whether the connection can take another request.
func (w *response) finish() (reusable bool) {
	c := w.connection
	if w.ctx.end(); c.hijacked {
		return false
	} else if w.status == 0 {
		w.WriteHeader(StatusOK)
	}
	sentFirst := w.closes || w.committed // The head cannot change, so the response need not wait for the upload.
	if sentFirst {
		w.transmit(true)
	}
	unread := w.body != nil && !w.body.discard()
	if w.closes = w.closes || unread; !sentFirst {
		w.transmit(true)
	}
	spareBuffers.Put(w.buffers)
	reusable = w.err == nil && !w.closes && (w.isHead || w.written >= w.length)
	if w.buffers, w.err = nil, errFinished; unread || !reusable && c.input.Buffered() > 0 {
		c.linger()
	} else if w.hasTimeout {
		c.conn.SetWriteDeadline(time.Time{})
	}
	return reusable
}

var errFinished = &ProtocolError{"http: response written after its handler returned"}

func (w *response) Flush() { w.FlushError() }

func (w *response) FlushError() error {
	if w.status == 0 {
		w.WriteHeader(StatusOK)
	}
	if w.err == nil {
		w.transmit(false)
	}
	return w.err
}

func (w *response) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	if w.status != 0 {
		w.Flush()
	}
	if w.err != nil {
		return nil, nil, w.err
	}
	c := w.connection
	w.ctx.detach()
	c.conn.SetDeadline(time.Time{})
	c.hijacked, w.err, w.status = true, ErrHijacked, StatusSwitchingProtocols
	c.server.forget(c, StateHijacked)
	return c.conn, bufio.NewReadWriter(c.input, bufio.NewWriter(c.conn)), nil
}

func (w *response) SetReadDeadline(t time.Time) error { return w.connection.setReadDeadline(t) }

func (w *response) SetWriteDeadline(t time.Time) error {
	w.hasTimeout = true
	return w.connection.conn.SetWriteDeadline(t)
}

// EnableFullDuplex has nothing to do: a handler may always go on reading after it has written.
func (w *response) EnableFullDuplex() error { return nil }

type dateField struct {
	since time.Time
	text  string
}

var lastDateField atomic.Pointer[dateField]

// currentDateField formats the date only once a second.
func currentDateField() string {
	last := lastDateField.Load()
	if last == nil || time.Since(last.since).Abs() >= time.Second {
		now := time.Now().UTC().Truncate(time.Second)
		last = &dateField{now, "Date: " + now.Format(TimeFormat) + "\r\n"}
		lastDateField.Store(last)
	}
	return last.text
}
