package http

import (
	"bufio"
	"bytes"
	"errors"
	"internal/fields"
	"io"
	"strconv"
	"strings"
	"sync"
)

// NoBody is a body with nothing in it. In a request it says so, where nil might mean unknown.
var NoBody = noBody{}

type noBody struct{}

func (noBody) Read([]byte) (int, error)         { return 0, io.EOF }
func (noBody) Close() error                     { return nil }
func (noBody) WriteTo(io.Writer) (int64, error) { return 0, nil }

// A body reads the content of one message from a connection, and no further.
type body struct {
	mu      sync.Mutex
	input   *bufio.Reader
	left    int64 // in the content or the current chunk; negative to read until the connection ends
	err     error // io.EOF once it has all been read
	closed  bool
	onStart func()      // called before the first read
	onEnd   func(error) // called when err is set

	chunked  bool
	inChunk  bool  // The CRLF after a chunk is still to come.
	overhead int64 // how far the lines between chunks have outweighed the data
	trailer  *Header
}

func (b *body) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return 0, ErrBodyReadAfterClose
	}
	if start := b.onStart; start != nil {
		b.onStart = nil
		start()
	}
	return b.read(p)
}

func (b *body) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.skip()
	return nil
}

const mostSkipped = 256 << 10

// skip closes the body and reads past the rest: on a server, only if that is short. The caller holds b.mu.
func (b *body) skip() {
	isBounded := b.onEnd != nil
	if !b.closed && b.err == nil && b.onStart == nil && b.left >= 0 && (!isBounded || b.left <= mostSkipped) {
		scrap := make([]byte, 2048)
		for skipped := 0; b.err == nil && (!isBounded || skipped <= mostSkipped); {
			n, _ := b.read(scrap)
			skipped += n
		}
	}
	b.closed = true
}

// isTooMuch reports whether skip would refuse what is left now.
func (b *body) isTooMuch() bool {
	if !b.mu.TryLock() { // It is being read.
		return false
	}
	defer b.mu.Unlock()
	return b.err != io.EOF && (b.closed || b.onStart != nil || b.left > mostSkipped)
}

// read reports the end along with the last bytes if it can without waiting, which frees the connection
// even if the caller never reads again.
func (b *body) read(p []byte) (n int, err error) {
	if b.err != nil || len(p) == 0 {
		return 0, b.err
	}
	if b.chunked && b.left == 0 {
		err = b.nextChunk()
	}
	if err == nil {
		n, err = b.readData(p)
	}
	if err == nil && b.chunked && b.left == 0 && b.endIsBuffered() {
		err = b.nextChunk()
	}
	if b.err = err; err != nil && b.onEnd != nil {
		b.onEnd(err)
	}
	return n, err
}

func (b *body) readData(p []byte) (int, error) {
	if b.left < 0 {
		return b.input.Read(p)
	}
	n, err := b.input.Read(p[:min(int64(len(p)), b.left)])
	if b.left -= int64(n); b.left == 0 && !b.chunked {
		return n, io.EOF
	}
	return n, unexpected(err)
}

func unexpected(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (b *body) endIsBuffered() bool {
	buffered, _ := b.input.Peek(b.input.Buffered())
	return bytes.HasPrefix(buffered, []byte("\r\n0\r\n\r\n"))
}

var errBadChunk = errors.New("malformed chunked encoding")

// nextChunk reads up to the next chunk's data. After the last chunk it reads the trailer and returns io.EOF.
func (b *body) nextChunk() error {
	const mostOverhead = 16 << 10
	if b.inChunk {
		if end, err := b.input.Peek(2); err != nil {
			return unexpected(err)
		} else if string(end) != "\r\n" {
			return errBadChunk
		}
		b.input.Discard(2)
	}
	raw, err := b.input.ReadSlice('\n')
	if err == bufio.ErrBufferFull {
		return ErrLineTooLong
	} else if err != nil {
		return unexpected(err)
	}
	line, hasCRLF := strings.CutSuffix(string(raw), "\r\n")
	digits, _, _ := strings.Cut(line, ";")
	size, err := strconv.ParseUint(strings.TrimRight(digits, " \t"), 16, 62)
	switch {
	case !hasCRLF:
		return errors.New("chunked line ends with bare LF")
	case errors.Is(err, strconv.ErrRange):
		return errors.New("http chunk length too large")
	case err != nil || !fields.IsValue(line):
		return errors.New("invalid byte in chunk length")
	}
	b.left, b.inChunk = int64(size), true
	if b.overhead = max(0, b.overhead+int64(len(raw))-16-2*b.left); b.overhead > mostOverhead {
		return errors.New("chunked encoding contains too much non-data")
	} else if size > 0 {
		return nil
	}
	return b.readTrailer()
}

func (b *body) readTrailer() error {
	const longest = 4096
	block, err := fields.ReadBlock(b.input, longest, nil)
	if err != nil {
		return unexpected(err)
	} else if strings.Count(block, "\n") != strings.Count(block, "\r\n") {
		return errBadChunk
	}
	for {
		name, value, rest, err := fields.CutField(block)
		if block = rest; err != nil {
			return err
		} else if name == "" {
			return io.EOF
		} else if *b.trailer == nil {
			*b.trailer = Header{}
		}
		b.trailer.Add(name, value)
	}
}

// discard closes the body and skips the rest, and reports whether the next message can then be read.
func (b *body) discard() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.skip()
	return b.err == io.EOF
}

func appendChunk(b, data []byte) []byte {
	if len(data) == 0 { // An empty chunk would end the body.
		return b
	}
	b = append(strconv.AppendInt(b, int64(len(data)), 16), "\r\n"...)
	return append(append(b, data...), "\r\n"...)
}

func appendLastChunk(b []byte, trailer Header) []byte {
	return append(trailer.appendTo(append(b, "0\r\n"...), isFramingField), "\r\n"...)
}

// MaxBytesError reports that a body passed the limit of a MaxBytesReader.
type MaxBytesError struct {
	Limit int64
}

// Error describes the failure.
func (e *MaxBytesError) Error() string { return "http: request body too large" }

// MaxBytesReader fails with a *MaxBytesError if r holds more than n bytes. The server then closes the
// connection that w belongs to.
func MaxBytesReader(w ResponseWriter, r io.ReadCloser, n int64) io.ReadCloser {
	return &cappedReader{ReadCloser: r, writer: w, limit: max(n, 0)}
}

type cappedReader struct {
	io.ReadCloser
	writer      ResponseWriter
	limit, used int64
}

func (c *cappedReader) Read(p []byte) (n int, err error) {
	if left := c.limit - c.used; left >= 0 {
		if int64(len(p)) > left {
			p = p[:left+1] // One byte more tells whether the limit is passed.
		}
		n, err = c.ReadCloser.Read(p)
		if c.used += int64(n); c.used <= c.limit {
			return n, err
		}
		n--
	}
	if w, ok := c.writer.(*response); ok {
		w.closes = true
	}
	return n, &MaxBytesError{c.limit}
}
