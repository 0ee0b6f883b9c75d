package png

import (
	"bufio"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
)

// CompressionLevel trades time for size.
type CompressionLevel int

// The levels.
const (
	DefaultCompression CompressionLevel = -iota
	NoCompression
	BestSpeed
	BestCompression
)

// Encoder has the settings for writing an image.
type Encoder struct{ CompressionLevel CompressionLevel }

// Encode writes m. Colours that are multiplied by alpha may lose some precision.
func Encode(w io.Writer, m image.Image) error { return new(Encoder).Encode(w, m) }

// A chunkWriter makes a chunk of each write.
type chunkWriter struct {
	out  *bufio.Writer // It keeps the first error.
	name string
}

func (c chunkWriter) Write(data []byte) (int, error) {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.name...)
	_, err := c.out.Write(binary.BigEndian.AppendUint32(append(chunk, data...), checksum([]byte(c.name), data)))
	return len(data), err
}

// Encode writes m with enc's settings.
func (enc *Encoder) Encode(w io.Writer, m image.Image) error {
	size := m.Bounds().Size()
	if min(size.X, size.Y) <= 0 || max(size.X, size.Y) > math.MaxInt32 {
		return FormatError(fmt.Sprintf("invalid image size: %dx%d", size.X, size.Y))
	}
	h := headerOf(m)
	out := bufio.NewWriter(w)
	out.WriteString(signature)
	binary.Write(chunkWriter{out, "IHDR"}, binary.BigEndian, h)
	if h.Kind == indexed {
		if err := writePalette(out, m.ColorModel().(color.Palette)); err != nil {
			return err
		}
	}
	level, known := map[CompressionLevel]int{NoCompression: zlib.NoCompression, BestSpeed: zlib.BestSpeed, BestCompression: zlib.BestCompression}[enc.CompressionLevel]
	if !known {
		level = zlib.DefaultCompression
	}
	stream, _ := zlib.NewWriterLevel(chunkWriter{out, "IDAT"}, level)
	err := h.writeRows(stream, m)
	stream.Close()
	chunkWriter{out, "IEND"}.Write(nil)
	return cmp.Or(err, out.Flush())
}

func headerOf(m image.Image) header {
	h := header{Width: int32(m.Bounds().Dx()), Height: int32(m.Bounds().Dy()), Depth: 16, Kind: hasColor}
	_, hasIndices := m.(image.PalettedImage)
	if _, ok := m.ColorModel().(color.Palette); ok && hasIndices {
		h.Depth, h.Kind = 8, indexed
		return h
	}
	switch m.ColorModel() {
	case color.GrayModel:
		h.Depth, h.Kind = 8, 0
	case color.Gray16Model:
		h.Kind = 0
	case color.RGBAModel, color.NRGBAModel, color.AlphaModel:
		h.Depth = 8
	}
	if h.Kind == hasColor && !isOpaque(m) {
		h.Kind |= hasAlpha
	}
	return h
}

func isOpaque(m image.Image) bool {
	if knows, ok := m.(interface{ Opaque() bool }); ok {
		return knows.Opaque()
	}
	r := m.Bounds()
	for i := range r.Dx() * r.Dy() {
		if _, _, _, a := m.At(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()).RGBA(); a != 0xFFFF {
			return false
		}
	}
	return true
}

func writePalette(out *bufio.Writer, palette color.Palette) error {
	if len(palette) < 1 || len(palette) > 256 {
		return FormatError(fmt.Sprint("bad palette length: ", len(palette)))
	}
	var colors, alphas []byte
	for _, entry := range palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		colors, alphas = append(colors, c.R, c.G, c.B), append(alphas, c.A)
	}
	chunkWriter{out, "PLTE"}.Write(colors)
	if slices.Min(alphas) < 0xFF {
		chunkWriter{out, "tRNS"}.Write(alphas)
	}
	return nil
}

func (h *header) appendPixel(row []byte, m image.Image, x, y int) []byte {
	if h.Kind == indexed {
		return append(row, m.(image.PalettedImage).ColorIndexAt(x, y))
	}
	original := m.At(x, y)
	if h.Kind == 0 {
		original = m.ColorModel().Convert(original)
	}
	if h.Depth == 8 {
		c := color.NRGBAModel.Convert(original).(color.NRGBA)
		return append(row, []byte{c.R, c.G, c.B, c.A}[:h.channels()]...)
	}
	c := color.NRGBA64Model.Convert(original).(color.NRGBA64)
	for _, sample := range []uint16{c.R, c.G, c.B, c.A}[:h.channels()] {
		row = binary.BigEndian.AppendUint16(row, sample)
	}
	return row
}

// writeRows gives each row the filter that leaves the smallest differences, as the standard suggests.
func (h *header) writeRows(stream io.Writer, m image.Image) error {
	r, size, pixelSize := m.Bounds(), h.bytesOf(int(h.Width)), h.bytesOf(1)
	row, above, tried, best := make([]byte, size), make([]byte, size), make([]byte, 1+size), make([]byte, 1+size)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, above = above[:0], row
		for x := r.Min.X; x < r.Max.X; x++ {
			row = h.appendPixel(row, m, x, y)
		}
		least := math.MaxInt
		for filter := range uint8(filterCount) {
			sum := 0
			for i := 0; i < size && sum < least; i++ {
				tried[1+i] = row[i] - predict(filter, row, above, i, pixelSize)
				sum += abs(int(int8(tried[1+i])))
			}
			if tried[0] = filter; sum < least {
				least, best, tried = sum, tried, best
			}
		}
		if _, err := stream.Write(best); err != nil {
			return err
		}
	}
	return nil
}
