package textproto

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"sync"
)

// A Writer writes lines.
type Writer struct {
	W   *bufio.Writer
	dot *dotWriter
}

// NewWriter returns a Writer on w.
func NewWriter(w *bufio.Writer) *Writer { return &Writer{W: w} }

func (w *Writer) endDotted() {
	if w.dot != nil {
		w.dot.Close()
	}
}

// PrintfLine writes a line and CRLF, and flushes.
func (w *Writer) PrintfLine(format string, args ...any) error {
	w.endDotted()
	fmt.Fprintf(w.W, format, args...)
	w.W.WriteString("\r\n")
	return w.W.Flush()
}

// DotWriter writes what a DotReader reads. Closing it writes the final dot.
func (w *Writer) DotWriter() io.WriteCloser {
	w.endDotted()
	w.dot = &dotWriter{owner: w}
	return w.dot
}

type dotWriter struct {
	owner   *Writer
	started bool
	last    byte
}

func (d *dotWriter) Write(p []byte) (int, error) {
	for n, c := range p {
		if c == '.' && (!d.started || d.last == '\n') {
			d.owner.W.WriteByte('.')
		} else if c == '\n' && d.last != '\r' {
			d.owner.W.WriteByte('\r')
		}
		if err := d.owner.W.WriteByte(c); err != nil {
			return n, err
		}
		d.started, d.last = true, c
	}
	return len(p), nil
}

func (d *dotWriter) Close() error {
	if d.owner.dot = nil; d.last != '\n' {
		d.Write([]byte("\n"))
	}
	return d.owner.PrintfLine(".")
}

// A Conn is a connection that carries lines.
type Conn struct {
	Reader
	Writer
	Pipeline
	closer io.Closer
}

// NewConn returns a Conn on conn.
func NewConn(conn io.ReadWriteCloser) *Conn {
	return &Conn{Reader: Reader{R: bufio.NewReader(conn)}, Writer: Writer{W: bufio.NewWriter(conn)}, closer: conn}
}

// Dial connects as net.Dial does.
func Dial(network, addr string) (*Conn, error) {
	c, err := net.Dial(network, addr)
	if err != nil {
		return nil, err
	}
	return NewConn(c), nil
}

// Close closes the connection.
func (c *Conn) Close() error { return c.closer.Close() }

// Cmd writes a line in its turn, and returns the id with which to wait for its response.
func (c *Conn) Cmd(format string, args ...any) (id uint, err error) {
	id = c.Next()
	c.StartRequest(id)
	defer c.EndRequest(id)
	return id, c.PrintfLine(format, args...)
}

// A Pipeline lets goroutines share a connection, sending and receiving in the order of their ids.
type Pipeline struct {
	mu                      sync.Mutex
	moved                   sync.Cond
	next, request, response uint
}

// Next returns a new id.
func (p *Pipeline) Next() uint {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next++
	return p.next - 1
}

func (p *Pipeline) await(turn *uint, id uint) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.moved.L == nil {
		p.moved.L = &p.mu
	}
	for *turn != id {
		p.moved.Wait()
	}
}

func (p *Pipeline) pass(turn *uint, id uint) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if *turn != id {
		panic("out of sync")
	}
	*turn++
	p.moved.Broadcast()
}

// StartRequest waits until it is id's turn to send.
func (p *Pipeline) StartRequest(id uint) { p.await(&p.request, id) }

// EndRequest lets the next id send.
func (p *Pipeline) EndRequest(id uint) { p.pass(&p.request, id) }

// StartResponse waits until it is id's turn to receive.
func (p *Pipeline) StartResponse(id uint) { p.await(&p.response, id) }

// EndResponse lets the next id receive.
func (p *Pipeline) EndResponse(id uint) { p.pass(&p.response, id) }
