package io

import "sync"

// pipe hands each write's bytes straight to the readers. It uses channels, on which a goroutine can
// wait for a partner and for the closing at once.
type pipe struct {
	turn   sync.Mutex    // Held for a whole write.
	offers chan []byte   // What is left of the write.
	taken  chan int      // How much of an offer a reader copied.
	closed chan struct{} // Closed with the first end.

	lock                       sync.Mutex // Guards the two below.
	readerReason, writerReason error      // Why each end was closed, or nil.
}

// PipeReader is the reading end of a pipe.
type PipeReader struct{ p *pipe }

// PipeWriter is the writing end of a pipe.
type PipeWriter struct{ p *pipe }

// Pipe returns the ends of a pipe with no buffer: a write waits until readers have taken all of it.
func Pipe() (*PipeReader, *PipeWriter) {
	p := &pipe{offers: make(chan []byte), taken: make(chan int), closed: make(chan struct{})}
	return &PipeReader{p}, &PipeWriter{p}
}

// closeEnd records the first reason that one end is given.
func (p *pipe) closeEnd(reason *error, err, ifNil error) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.readerReason == nil && p.writerReason == nil {
		close(p.closed)
	}
	if err == nil {
		err = ifNil
	}
	if *reason == nil {
		*reason = err
	}
	return nil
}

// failure returns what an operation at one end must fail with, or nil if both ends are open.
func (p *pipe) failure(own, other *error) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	if *own != nil {
		return ErrClosedPipe
	}
	return *other
}

// Read waits for a write, or for either end to close.
func (r *PipeReader) Read(data []byte) (n int, err error) {
	p := r.p
	for {
		if err := p.failure(&p.readerReason, &p.writerReason); err != nil {
			return 0, err
		}
		select {
		case offer := <-p.offers:
			n = copy(data, offer)
			p.taken <- n
			return n, nil
		case <-p.closed:
		}
	}
}

// Write waits until all of data has been read, or either end closes.
func (w *PipeWriter) Write(data []byte) (n int, err error) {
	p := w.p
	p.turn.Lock()
	defer p.turn.Unlock()
	for {
		if err := p.failure(&p.writerReason, &p.readerReason); err != nil {
			return n, err
		}
		select {
		case p.offers <- data[n:]:
			if n += <-p.taken; n == len(data) {
				return n, nil
			}
		case <-p.closed:
		}
	}
}

// Close makes writes fail with ErrClosedPipe.
func (r *PipeReader) Close() error { return r.CloseWithError(nil) }

// CloseWithError makes writes fail with err, unless this end is closed already.
func (r *PipeReader) CloseWithError(err error) error {
	return r.p.closeEnd(&r.p.readerReason, err, ErrClosedPipe)
}

// Close makes reads return EOF.
func (w *PipeWriter) Close() error { return w.CloseWithError(nil) }

// CloseWithError makes reads fail with err, unless this end is closed already.
func (w *PipeWriter) CloseWithError(err error) error {
	return w.p.closeEnd(&w.p.writerReason, err, EOF)
}
