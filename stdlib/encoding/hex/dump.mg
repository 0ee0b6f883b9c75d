package hex

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// Dump returns data in the format of `hexdump -C`.
func Dump(data []byte) string {
	var text strings.Builder
	d := Dumper(&text)
	d.Write(data)
	d.Close()
	return text.String()
}

// Dumper returns a writer that dumps to w. It must be closed, to finish the last line.
func Dumper(w io.Writer) io.WriteCloser { return &dumper{sink: w} }

type dumper struct {
	sink   io.Writer
	offset int      // Of the next byte.
	shown  [16]byte // The last column of this line.
	out    []byte
	closed bool
}

// endCell follows a byte's digits with a space, and with another in the middle of the line.
func (d *dumper) endCell(column int) {
	if d.out = append(d.out, ' '); column == 7 {
		d.out = append(d.out, ' ')
	}
}

func (d *dumper) endLine(count int) { d.out = fmt.Appendf(d.out, " |%s|\n", d.shown[:count]) }

func (d *dumper) flush() error {
	_, err := d.sink.Write(d.out)
	d.out = d.out[:0]
	return err
}

func (d *dumper) Write(data []byte) (n int, err error) {
	if d.closed {
		return 0, errors.New("encoding/hex: dumper closed")
	}
	for i, c := range data {
		column := d.offset % len(d.shown)
		if column == 0 {
			d.out = fmt.Appendf(d.out, "%08x  ", uint32(d.offset))
		}
		d.out = append(d.out, digit(c>>4), digit(c&15))
		d.endCell(column)
		if d.shown[column] = c; c < ' ' || c > '~' {
			d.shown[column] = '.'
		}
		if d.offset++; column == len(d.shown)-1 {
			d.endLine(len(d.shown))
		} else if i < len(data)-1 {
			continue
		}
		if err := d.flush(); err != nil {
			return n, err
		}
		n = i + 1
	}
	return n, nil
}

func (d *dumper) Close() error {
	count, wasClosed := d.offset%len(d.shown), d.closed
	if d.closed = true; wasClosed || count == 0 {
		return nil
	}
	for column := count; column < len(d.shown); column++ {
		d.out = append(d.out, "  "...)
		d.endCell(column)
	}
	d.endLine(count)
	return d.flush()
}
