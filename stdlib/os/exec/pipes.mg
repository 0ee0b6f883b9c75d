package exec

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"strconv"
	"syscall"
	"time"
)

func closeAll(files []*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// pipe makes a pipe to the child or from it, and arranges for both ends to be closed.
func (c *Cmd) pipe(toChild bool) (parent, child *os.File, err error) {
	if parent, child, err = os.Pipe(); err != nil {
		return nil, nil, err
	} else if toChild {
		parent, child = child, parent
	}
	c.parentEnds, c.childEnds = append(c.parentEnds, parent), append(c.childEnds, child)
	return parent, child, nil
}

func (c *Cmd) standardFiles() ([]*os.File, error) {
	stdin, inErr := c.input()
	stdout, outErr := c.output(c.Stdout)
	if sameWriter(c.Stdout, c.Stderr) {
		return []*os.File{stdin, stdout, stdout}, cmp.Or(inErr, outErr)
	}
	stderr, err := c.output(c.Stderr)
	return []*os.File{stdin, stdout, stderr}, cmp.Or(inErr, outErr, err)
}

// sameWriter is a == b, or false where that would panic.
func sameWriter(a, b io.Writer) bool {
	defer func() { recover() }()
	return a == b
}

func (c *Cmd) nullDevice(flag int) (*os.File, error) {
	f, err := os.OpenFile(os.DevNull, flag, 0)
	c.childEnds = append(c.childEnds, f)
	return f, err
}

func (c *Cmd) input() (*os.File, error) {
	switch r := c.Stdin.(type) {
	case nil:
		return c.nullDevice(os.O_RDONLY)
	case *os.File:
		return r, nil
	}
	parent, child, err := c.pipe(true)
	c.copiers = append(c.copiers, func() error {
		defer parent.Close()
		if _, err := io.Copy(parent, c.Stdin); !errors.Is(err, syscall.EPIPE) { // The child need not read it all.
			return err
		}
		return nil
	})
	return child, err
}

func (c *Cmd) output(w io.Writer) (*os.File, error) {
	switch w := w.(type) {
	case nil:
		return c.nullDevice(os.O_WRONLY)
	case *os.File:
		return w, nil
	}
	parent, child, err := c.pipe(false)
	c.copiers = append(c.copiers, func() error {
		defer parent.Close()
		_, err := io.Copy(w, parent)
		return err
	})
	return child, err
}

// finishCopying waits for the copiers. It cuts their pipes if they are late, since a grandchild may
// hold the other ends for ever.
func (c *Cmd) finishCopying(late <-chan time.Time) (first error) {
	defer closeAll(c.parentEnds)
	for len(c.copiers) > 0 {
		select {
		case err := <-c.copied:
			first, c.copiers = cmp.Or(first, err), c.copiers[1:]
		case <-late:
			if len(c.copied) < len(c.copiers) {
				closeAll(c.parentEnds)
				first = ErrWaitDelay
			}
		}
	}
	return first
}

// userPipe makes the pipe behind StdinPipe and its like.
func (c *Cmd) userPipe(name string, taken bool) (parent, child *os.File, err error) {
	if taken {
		return nil, nil, errors.New("exec: " + name + " already set")
	} else if c.Process != nil {
		return nil, nil, errors.New("exec: " + name + "Pipe after process started")
	}
	return c.pipe(name == "Stdin")
}

// StdinPipe returns a pipe to the command's standard input. Wait closes it.
func (c *Cmd) StdinPipe() (io.WriteCloser, error) {
	parent, child, err := c.userPipe("Stdin", c.Stdin != nil)
	if err != nil {
		return nil, err
	}
	c.Stdin = child
	return parent, nil
}

// StdoutPipe returns a pipe from the command's standard output. Wait closes it, so read it first.
func (c *Cmd) StdoutPipe() (io.ReadCloser, error) { return c.outputPipe("Stdout", &c.Stdout) }

// StderrPipe is StdoutPipe for standard error.
func (c *Cmd) StderrPipe() (io.ReadCloser, error) { return c.outputPipe("Stderr", &c.Stderr) }

func (c *Cmd) outputPipe(name string, field *io.Writer) (io.ReadCloser, error) {
	parent, child, err := c.userPipe(name, *field != nil)
	if err != nil {
		return nil, err
	}
	*field = child
	return parent, nil
}

// Output runs the command and returns its standard output. If Stderr is nil, an *ExitError holds that.
func (c *Cmd) Output() ([]byte, error) {
	if c.Stdout != nil {
		return nil, errors.New("exec: Stdout already set")
	}
	var output bytes.Buffer
	var complaints excerpt
	if c.Stdout = &output; c.Stderr == nil {
		c.Stderr = &complaints
	}
	err := c.Run()
	if failure, ok := err.(*ExitError); ok {
		failure.Stderr = complaints.bytes()
	}
	return output.Bytes(), err
}

// CombinedOutput runs the command and returns its standard output and standard error together.
func (c *Cmd) CombinedOutput() ([]byte, error) {
	if c.Stderr != nil && c.Stdout == nil {
		return nil, errors.New("exec: Stderr already set")
	} else if c.Stdout != nil {
		return nil, errors.New("exec: Stdout already set")
	}
	var output bytes.Buffer
	c.Stdout, c.Stderr = &output, &output
	err := c.Run()
	return output.Bytes(), err
}

// An excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	text    []byte
	omitted int
}

const excerptHalf = 32 << 10

func (e *excerpt) Write(p []byte) (int, error) {
	e.text = append(e.text, p...)
	if excess := len(e.text) - 2*excerptHalf; excess > 0 {
		e.text, e.omitted = append(e.text[:excerptHalf], e.text[excerptHalf+excess:]...), e.omitted+excess
	}
	return len(p), nil
}

func (e *excerpt) bytes() []byte {
	if e.omitted == 0 {
		return e.text
	}
	return []byte(string(e.text[:excerptHalf]) + "\n... omitting " + strconv.Itoa(e.omitted) + " bytes ...\n" + string(e.text[excerptHalf:]))
}
