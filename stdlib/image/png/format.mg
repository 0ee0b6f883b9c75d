// Package png reads and writes the image format of ISO/IEC 15948.
package png

import "image"

const signature = "\x89PNG\r\n\x1a\n"

func init() { image.RegisterFormat("png", signature, Decode, DecodeConfig) }

// FormatError says why the input is not a PNG file, or why an image cannot be one.
type FormatError string

func (e FormatError) Error() string { return "png: invalid format: " + string(e) }

// UnsupportedError names a feature that this package lacks.
type UnsupportedError string

func (e UnsupportedError) Error() string { return "png: unsupported feature: " + string(e) }

// The bits of a header's colour type.
const (
	hasPalette = 1 << iota
	hasColor
	hasAlpha

	indexed = hasPalette | hasColor
)

// A header is the chunk IHDR, as it lies in the file.
type header struct {
	Width, Height                  int32
	Depth, Kind                    uint8
	Compression, Filter, Interlace uint8
}

func (h *header) channels() int {
	return [...]int{0: 1, hasColor: 3, indexed: 1, hasAlpha: 2, hasColor | hasAlpha: 4}[h.Kind]
}

// bytesOf returns the size of so many pixels.
func (h *header) bytesOf(pixels int) int { return (pixels*h.channels()*int(h.Depth) + 7) / 8 }

// A row is stored as its differences from what one of these predicts.
const (
	noFilter = iota
	leftFilter
	upFilter
	averageFilter
	paethFilter
	filterCount
)

func abs(n int) int { return max(n, -n) }

// predict guesses row[i] from the pixels to its left and above it. A pixel has size bytes.
func predict(filter uint8, row, above []byte, i, size int) byte {
	var left, corner int
	up := int(above[i])
	if i >= size {
		left, corner = int(row[i-size]), int(above[i-size])
	}
	switch filter {
	case noFilter:
		return 0
	case leftFilter:
		return byte(left)
	case upFilter:
		return byte(up)
	case averageFilter:
		return byte((left + up) / 2)
	}
	switch toLeft, toUp, toCorner := abs(up-corner), abs(left-corner), abs(left+up-2*corner); {
	case toLeft <= toUp && toLeft <= toCorner:
		return byte(left)
	case toUp <= toCorner:
		return byte(up)
	}
	return byte(corner)
}
