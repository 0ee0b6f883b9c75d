package png

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"internal/deflated"
	"io"
	"slices"
)

// A file is what the chunks hold.
type file struct {
	header
	palette     color.Palette
	transparent []byte // For an image with no palette: the samples of the one colour that is clear.
	compressed  []byte
}

// readChunk takes only as much memory as there is input, whatever size is claimed.
func readChunk(r io.Reader) (name string, data []byte, err error) {
	var start [8]byte
	if err := deflated.ReadFull(r, start[:]); err != nil {
		return "", nil, err
	}
	size := int64(binary.BigEndian.Uint32(start[:]))
	if data, err = io.ReadAll(io.LimitReader(r, size+crc32.Size)); err != nil {
		return "", nil, err
	}
	if int64(len(data)) < size+crc32.Size {
		return "", nil, io.ErrUnexpectedEOF
	}
	if checksum(start[4:], data[:size]) != binary.BigEndian.Uint32(data[size:]) {
		return "", nil, FormatError("invalid checksum")
	}
	return string(start[4:]), data[:size], nil
}

func checksum(name, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(name), crc32.IEEETable, data)
}

func readFile(r io.Reader, headerOnly bool) (*file, error) {
	var start [len(signature)]byte
	if err := deflated.ReadFull(r, start[:]); err != nil {
		return nil, err
	}
	if string(start[:]) != signature {
		return nil, FormatError("not a PNG file")
	}
	for f := new(file); ; {
		name, data, err := readChunk(r)
		if err == nil {
			err = f.add(name, data)
		}
		if err != nil {
			return nil, err
		}
		if name == "IEND" || headerOnly && (f.Kind != indexed || name == "IDAT") {
			return f, nil
		}
	}
}

func (f *file) add(name string, data []byte) error {
	switch {
	case (name == "IHDR") != (f.Width == 0), name == "IDAT" && f.Kind == indexed && f.palette == nil:
		return FormatError("chunk out of order")
	case name == "IHDR":
		return f.setHeader(data)
	case name == "IDAT":
		f.compressed = append(f.compressed, data...)
	case name == "PLTE" && f.Kind == indexed && len(data)%3 == 0 && len(f.palette)+len(data)/3 <= 1<<f.Depth:
		for c := range slices.Chunk(data, 3) {
			f.palette = append(f.palette, color.RGBA{c[0], c[1], c[2], 0xFF})
		}
	case name == "tRNS" && f.Kind == indexed && len(data) <= len(f.palette):
		for i, alpha := range data {
			c := color.NRGBAModel.Convert(f.palette[i]).(color.NRGBA)
			f.palette[i] = color.NRGBA{c.R, c.G, c.B, alpha}
		}
	case name == "tRNS" && f.Kind&(hasPalette|hasAlpha) == 0 && len(data) == 2*f.channels():
		f.transparent = data
	case name == "tRNS", name == "PLTE" && f.Kind == indexed:
		return FormatError("bad " + name + " length")
	}
	return nil
}

func (f *file) setHeader(data []byte) error {
	if n, err := binary.Decode(data, binary.BigEndian, &f.header); err != nil || n != len(data) {
		return FormatError("bad IHDR length")
	}
	depths := map[uint8][]uint8{
		0: {1, 2, 4, 8, 16}, indexed: {1, 2, 4, 8}, hasColor: {8, 16}, hasAlpha: {8, 16}, hasColor | hasAlpha: {8, 16},
	}
	switch {
	case f.Width <= 0 || f.Height <= 0:
		return FormatError("non-positive dimension")
	case int64(f.Width)*int64(f.Height) >= 1<<56:
		return UnsupportedError("dimension overflow")
	case f.Compression != 0 || f.Filter != 0 || f.Interlace > 1:
		return UnsupportedError("compression, filter or interlace method")
	case !slices.Contains(depths[f.Kind], f.Depth):
		return UnsupportedError(fmt.Sprintf("bit depth %d, color type %d", f.Depth, f.Kind))
	}
	return nil
}

// newImage returns an image of the kind that holds the file's pixels, and a function that sets one from
// its red, green, blue and alpha samples.
func (f *file) newImage(r image.Rectangle) (image.Image, func(x, y int, c color.NRGBA64)) {
	translucent := f.Kind&hasAlpha != 0 || f.transparent != nil
	narrow := func(c color.NRGBA64) color.NRGBA { return color.NRGBA{uint8(c.R), uint8(c.G), uint8(c.B), uint8(c.A)} }
	switch {
	case f.Kind == indexed:
		m := image.NewPaletted(r, f.palette)
		return m, func(x, y int, c color.NRGBA64) {
			for int(c.R) >= len(m.Palette) {
				m.Palette = append(m.Palette, color.RGBA{A: 0xFF})
			}
			m.SetColorIndex(x, y, uint8(c.R))
		}
	case translucent && f.Depth == 16:
		m := image.NewNRGBA64(r)
		return m, m.SetNRGBA64
	case translucent:
		m := image.NewNRGBA(r)
		return m, func(x, y int, c color.NRGBA64) { m.SetNRGBA(x, y, narrow(c)) }
	case f.Kind == hasColor && f.Depth == 16:
		m := image.NewRGBA64(r)
		return m, func(x, y int, c color.NRGBA64) { m.SetRGBA64(x, y, color.RGBA64(c)) }
	case f.Kind == hasColor:
		m := image.NewRGBA(r)
		return m, func(x, y int, c color.NRGBA64) { m.SetRGBA(x, y, color.RGBA(narrow(c))) }
	case f.Depth == 16:
		m := image.NewGray16(r)
		return m, func(x, y int, c color.NRGBA64) { m.SetGray16(x, y, color.Gray16{c.R}) }
	}
	m := image.NewGray(r)
	return m, func(x, y int, c color.NRGBA64) { m.SetGray(x, y, color.Gray{uint8(c.R)}) }
}

// pixel scales the samples of a row's pixel to 16 bits, unless they are a place in the palette.
func (f *file) pixel(row []byte, column int) color.NRGBA64 {
	samples, channels, clear := [4]uint16{3: 0xFFFF}, f.channels(), f.transparent != nil
	largest := uint16(1<<f.Depth - 1)
	for i := range channels {
		bit := (column*channels + i) * int(f.Depth)
		if f.Depth == 16 {
			samples[i] = binary.BigEndian.Uint16(row[bit/8:])
		} else {
			samples[i] = uint16(row[bit/8]>>(8-int(f.Depth)-bit%8)) & largest
		}
		clear = clear && samples[i] == binary.BigEndian.Uint16(f.transparent[2*i:])&largest
		if f.Kind != indexed {
			samples[i] *= 0xFFFF / largest
		}
	}
	if f.Kind == hasAlpha {
		samples[3] = samples[1]
	}
	if f.Kind&hasColor == 0 {
		samples[1], samples[2] = samples[0], samples[0]
	}
	if clear {
		samples[3] = 0
	}
	return color.NRGBA64{samples[0], samples[1], samples[2], samples[3]}
}

// A pass is the pixels from a start on, at some distance from each other.
type pass struct{ x, y, dx, dy, columns, rows int }

func (f *file) passes() (passes []pass, bytes int) {
	grids := [][4]int{{0, 0, 1, 1}}
	if f.Interlace == 1 {
		grids = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, g := range grids {
		p := pass{g[0], g[1], g[2], g[3], (int(f.Width) - g[0] + g[2] - 1) / g[2], (int(f.Height) - g[1] + g[3] - 1) / g[3]}
		if p.columns > 0 && p.rows > 0 {
			passes, bytes = append(passes, p), bytes+p.rows*(1+f.bytesOf(p.columns))
		}
	}
	return passes, bytes
}

// Decode reads an image, whose type depends on the file.
func Decode(r io.Reader) (image.Image, error) {
	f, err := readFile(r, false)
	if err != nil {
		return nil, err
	}
	passes, size := f.passes()
	stream, err := zlib.NewReader(bytes.NewReader(f.compressed))
	if err != nil {
		return nil, err
	}
	// The pixels come first, so that a header alone cannot claim memory.
	data, err := io.ReadAll(io.LimitReader(stream, int64(size)+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) < size:
		return nil, FormatError("not enough pixel data")
	case len(data) > size:
		return nil, FormatError("too much pixel data")
	}
	m, set := f.newImage(image.Rect(0, 0, int(f.Width), int(f.Height)))
	for _, p := range passes {
		above, pixelSize := make([]byte, f.bytesOf(p.columns)), f.bytesOf(1)
		for y := range p.rows {
			filter, row := data[0], data[1:][:len(above)]
			if filter >= filterCount {
				return nil, FormatError("bad filter type")
			}
			for i := range row {
				row[i] += predict(filter, row, above, i, pixelSize)
			}
			for x := range p.columns {
				set(p.x+x*p.dx, p.y+y*p.dy, f.pixel(row, x))
			}
			above, data = row, data[1+len(row):]
		}
	}
	return m, nil
}

// DecodeConfig reads an image's size and colour model.
func DecodeConfig(r io.Reader) (image.Config, error) {
	f, err := readFile(r, true)
	if err != nil {
		return image.Config{}, err
	}
	empty, _ := f.newImage(image.Rectangle{})
	return image.Config{empty.ColorModel(), int(f.Width), int(f.Height)}, nil
}
