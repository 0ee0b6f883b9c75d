// Package tabwriter aligns text in columns.
//
// A tab or a vertical tab ends a cell, and a newline or a form feed ends a line. Cells that are
// ended by tabs, at the same place in adjacent lines, make up a column and get the same width.
// Every character counts as one unit wide.
package tabwriter

import (
	"io"
	"unicode/utf8"
)

// The flags of a Writer.
const (
	FilterHTML          uint = 1 << iota // A tag has no width, and an entity is one unit wide.
	StripEscape                          // Escape bytes are left out of the output.
	AlignRight                           // Cells are padded on the left.
	DiscardEmptyColumns                  // A column of empty cells that vertical tabs end has no width.
	TabIndent                            // Empty cells at the start of a line are padded with tabs.
	Debug                                // A bar is drawn between columns.
)

// Escape brackets text in which tabs and line breaks have no meaning.
const Escape = '\xff'

// Writer holds text back until the widths of its columns are known, so it must be flushed.
type Writer struct {
	output                      io.Writer
	minWidth, tabWidth, padding int
	padChar                     byte
	flags                       uint

	lines   [][]cell // The last is unfinished.
	text    []byte   // Of the unfinished cell.
	width   int      // Of the text before counted.
	counted int
	closing byte // What ends the escape, tag or entity that is open, if any.
}

type cell struct {
	text        string
	width       int
	hard        bool // A horizontal tab ended it.
	columnWidth int
}

// NewWriter returns a Writer on which Init has been called.
func NewWriter(output io.Writer, minwidth, tabwidth, padding int, padchar byte, flags uint) *Writer {
	return new(Writer).Init(output, minwidth, tabwidth, padding, padchar, flags)
}

// Init prepares b to write to output. A column is padding wider than its widest cell, and at least
// minwidth wide. If padchar is a tab, it is taken to be tabwidth wide, and cells align to the left.
func (b *Writer) Init(output io.Writer, minwidth, tabwidth, padding int, padchar byte, flags uint) *Writer {
	if minwidth < 0 || tabwidth < 0 || padding < 0 {
		panic("negative minwidth, tabwidth, or padding")
	}
	if padchar == '\t' {
		flags &^= AlignRight
	}
	*b = Writer{output: output, minWidth: minwidth, tabWidth: tabwidth, padding: padding, padChar: padchar, flags: flags}
	b.lines = [][]cell{nil}
	return b
}

// Write takes text. Its only errors are those of the output.
func (b *Writer) Write(buf []byte) (n int, err error) {
	for i, c := range buf {
		switch {
		case b.closing != 0:
			if b.keep(c); c == b.closing {
				b.closeSpan()
			}
		case c == '\t' || c == '\v':
			b.endCell(c == '\t')
		case c == '\n' || c == '\f':
			if err := b.endLine(c == '\f'); err != nil {
				return i + 1, err
			}
		case c == Escape:
			b.openSpan(c, Escape)
		case c == '<' && b.flags&FilterHTML != 0:
			b.openSpan(c, '>')
		case c == '&' && b.flags&FilterHTML != 0:
			b.openSpan(c, ';')
		default:
			b.text = append(b.text, c)
		}
	}
	return len(buf), nil
}

func (b *Writer) keep(c byte) {
	if c != Escape || b.closing != Escape || b.flags&StripEscape == 0 {
		b.text = append(b.text, c)
	}
}

func (b *Writer) count() {
	b.width += utf8.RuneCount(b.text[b.counted:])
	b.counted = len(b.text)
}

func (b *Writer) openSpan(opening, closing byte) {
	b.count()
	b.closing = closing
	b.keep(opening)
}

func (b *Writer) closeSpan() {
	switch b.closing {
	case Escape:
		if b.count(); b.flags&StripEscape == 0 {
			b.width -= 2
		}
	case ';':
		b.width++
	}
	b.counted, b.closing = len(b.text), 0
}

func (b *Writer) endCell(hard bool) {
	b.count()
	line := &b.lines[len(b.lines)-1]
	*line = append(*line, cell{text: string(b.text), width: b.width, hard: hard})
	b.text, b.width, b.counted = b.text[:0], 0, 0
}

func (b *Writer) endLine(formFeed bool) (err error) {
	b.endCell(false)
	endsColumns := formFeed || len(b.lines[len(b.lines)-1]) == 1
	if b.lines = append(b.lines, nil); endsColumns {
		err = b.Flush()
	}
	if err == nil && formFeed && b.flags&Debug != 0 {
		_, err = io.WriteString(b.output, "---\n")
	}
	return err
}

// Flush writes all the text that is held back.
func (b *Writer) Flush() error {
	if len(b.text) > 0 {
		if b.closing != 0 {
			b.closeSpan()
		}
		b.endCell(false)
	}
	b.measure(b.lines, 0)
	var out []byte
	for i, line := range b.lines {
		if i > 0 {
			out = append(out, '\n')
		}
		out = b.appendLine(out, line)
	}
	b.lines, b.closing = [][]cell{nil}, 0
	if len(out) == 0 {
		return nil
	}
	n, err := b.output.Write(out)
	if err == nil && n < len(out) {
		return io.ErrShortWrite
	}
	return err
}

// measure sizes the columns at this index, and those to their right.
func (b *Writer) measure(lines [][]cell, index int) {
	for start := 0; start < len(lines); start++ {
		end, width, empty := start, b.minWidth, true
		for ; end < len(lines) && index < len(lines[end])-1; end++ {
			c := lines[end][index]
			width, empty = max(width, c.width+b.padding), empty && c.width <= 0 && !c.hard
		}
		if empty && b.flags&DiscardEmptyColumns != 0 {
			width = 0
		}
		for _, line := range lines[start:end] {
			line[index].columnWidth = width
		}
		b.measure(lines[start:end], index+1)
		start = end
	}
}

func (b *Writer) appendLine(out []byte, line []cell) []byte {
	indenting := b.flags&TabIndent != 0
	for i, c := range line {
		if i > 0 && b.flags&Debug != 0 {
			out = append(out, '|')
		}
		indenting = indenting && c.text == ""
		switch {
		case i == len(line)-1:
			out = append(out, c.text...)
		case b.flags&AlignRight != 0:
			out = append(b.appendPadding(out, c, indenting), c.text...)
		default:
			out = b.appendPadding(append(out, c.text...), c, indenting)
		}
	}
	return out
}

func (b *Writer) appendPadding(out []byte, c cell, withTabs bool) []byte {
	filler, count := b.padChar, c.columnWidth-c.width
	if withTabs || filler == '\t' {
		if b.tabWidth == 0 {
			return out
		}
		stops := func(width int) int { return (width + b.tabWidth - 1) / b.tabWidth }
		filler, count = '\t', stops(stops(c.columnWidth)*b.tabWidth-c.width)
	}
	for range count {
		out = append(out, filler)
	}
	return out
}
