package png_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand"
	"testing"
)

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		t.Errorf("got %swant %s", text, want)
	}
}

func TestGeometry(t *testing.T) {
	r, s := image.Rect(4, 6, 0, 2), image.Rect(3, 0, 9, 3)
	expect(t, "(0,2)-(4,6) (3,2)-(4,3) (0,0)-(9,6) (2,4)-(2,4) (3,3) true false",
		r, r.Intersect(s), r.Union(s), r.Inset(3), image.Pt(-1, 11).Mod(r), r.Overlaps(s), r.In(s))
}

func TestColorModels(t *testing.T) {
	c := color.NRGBA{200, 100, 50, 128}
	expect(t, "{100 50 25 128} {62} {199 99 49 128} 1", color.RGBAModel.Convert(c), color.GrayModel.Convert(c),
		color.NRGBAModel.Convert(color.RGBA{100, 50, 25, 128}), color.Palette{color.White, color.Transparent}.Index(c))
}

func TestDraw(t *testing.T) {
	m := image.NewRGBA(image.Rect(0, 0, 3, 1))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	draw.DrawMask(m, m.Rect, image.NewUniform(color.RGBA{0, 0, 128, 128}), image.Point{}, image.Rect(0, 0, 1, 1), image.Point{}, draw.Over)
	draw.Draw(m, m.Rect.Add(image.Pt(1, 0)), m, image.Point{}, draw.Src)
	expect(t, "[127 127 255 255 127 127 255 255 255 255 255 255]", m.Pix)
}

func TestRoundTrips(t *testing.T) {
	r, random := image.Rect(-2, 3, 19, 20), rand.New(rand.NewSource(1))
	palette := color.Palette{color.RGBA{1, 2, 3, 255}, color.NRGBA{9, 8, 7, 6}, color.RGBA{255, 0, 0, 255}}
	for i, m := range []draw.Image{
		image.NewRGBA(r), image.NewRGBA64(r), image.NewGray(r), image.NewGray16(r),
		image.NewNRGBA(r), image.NewNRGBA64(r), image.NewPaletted(r, palette),
	} {
		sample := func() uint16 { return uint16(random.Intn(1 << 16)) }
		for range 300 {
			c := color.NRGBA64{sample(), sample(), sample(), sample()}
			if i < 4 {
				c.A = 0xFFFF
			}
			at := image.Pt(random.Int(), random.Int()).Mod(r)
			draw.Draw(m, image.Rectangle{at, at.Add(image.Pt(9, 9))}, image.NewUniform(c), image.Point{}, draw.Src)
		}
		part := m.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(r.Inset(5))
		var file bytes.Buffer
		png.Encode(&file, part)
		read, format, err := image.Decode(&file)
		expect(t, fmt.Sprintf("%T png <nil> (0,0)-(11,7)", m), fmt.Sprintf("%T", read), format, err, read.Bounds())
		for n := range 11 * 7 {
			if got, want := read.At(n%11, n/11), m.At(3+n%11, 8+n/11); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%T: pixel %d is %v, want %v", m, n, got, want)
			}
		}
	}
}

// The file has 5 by 5 grey pixels of two bits, (x+2y)%4, of which 2 is transparent.
func TestInterlaced(t *testing.T) {
	file, _ := hex.DecodeString("89504e470d0a1a0a0000000d494844520000000500000005020000000195b3510e0000000274524e530002989dac140000001649444154789c63600083062054602800c38d0d40040024df04d34382d2ab0000000049454e44ae426082")
	m, _ := png.Decode(bytes.NewReader(file))
	for n := range 25 {
		grey := uint8((n%5 + n/5*2) % 4 * 85)
		expect(t, fmt.Sprint(color.NRGBA{grey, grey, grey, map[bool]uint8{true: 255}[grey != 170]}), m.At(n%5, n/5))
	}
	for size := range len(file) {
		if _, err := png.Decode(bytes.NewReader(file[:size])); err == nil {
			t.Errorf("%d bytes were enough", size)
		}
	}
	file[20]++
	_, err := png.DecodeConfig(bytes.NewReader(file))
	expect(t, "png: invalid format: invalid checksum", err)
}
