package image

import "image/color"

// The images in memory, one for each kind of colour. Each has the fields Pix, Stride and Rect, and these methods
// beyond those of RGBA64Image:
//
//	KindAt, SetKind   get and change a pixel in the image's own kind of colour
//	Set, SetRGBA64    convert a colour, and change a pixel to it
//	PixOffset         returns where a pixel starts in Pix
//	SubImage          returns a part, which shares the pixels
//	Opaque            reports whether nothing shows through any pixel
//
// A point outside the bounds has the zero colour, and cannot be changed.
type (
	RGBA    raster
	NRGBA   raster
	RGBA64  raster
	NRGBA64 raster
	Gray    raster
	Gray16  raster
	Alpha   raster
	Alpha16 raster
)

// NewRGBA returns an image of the zero color.RGBA.
func NewRGBA(r Rectangle) *RGBA { return (*RGBA)(newRaster(r, 4, "RGBA")) }

func (p *RGBA) ColorModel() color.Model            { return color.RGBAModel }
func (p *RGBA) Bounds() Rectangle                  { return p.Rect }
func (p *RGBA) At(x, y int) color.Color            { return p.RGBAAt(x, y) }
func (p *RGBA) RGBA64At(x, y int) color.RGBA64     { return toRGBA64(p.RGBAAt(x, y)) }
func (p *RGBA) RGBAAt(x, y int) color.RGBA         { return (*raster)(p).getRGBA(x, y) }
func (p *RGBA) SetRGBA(x, y int, c color.RGBA)     { (*raster)(p).set(x, y, c.R, c.G, c.B, c.A) }
func (p *RGBA) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *RGBA) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 4) }
func (p *RGBA) SubImage(r Rectangle) Image         { return (*RGBA)((*raster)(p).part(r, 4)) }
func (p *RGBA) Opaque() bool                       { return isOpaque(p) }
func (p *RGBA) Set(x, y int, c color.Color)        { p.SetRGBA(x, y, color.RGBAModel.Convert(c).(color.RGBA)) }

// NewNRGBA returns an image of the zero color.NRGBA.
func NewNRGBA(r Rectangle) *NRGBA { return (*NRGBA)(newRaster(r, 4, "NRGBA")) }

func (p *NRGBA) ColorModel() color.Model            { return color.NRGBAModel }
func (p *NRGBA) Bounds() Rectangle                  { return p.Rect }
func (p *NRGBA) At(x, y int) color.Color            { return p.NRGBAAt(x, y) }
func (p *NRGBA) RGBA64At(x, y int) color.RGBA64     { return toRGBA64(p.NRGBAAt(x, y)) }
func (p *NRGBA) NRGBAAt(x, y int) color.NRGBA       { return color.NRGBA((*raster)(p).getRGBA(x, y)) }
func (p *NRGBA) SetNRGBA(x, y int, c color.NRGBA)   { (*raster)(p).set(x, y, c.R, c.G, c.B, c.A) }
func (p *NRGBA) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *NRGBA) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 4) }
func (p *NRGBA) SubImage(r Rectangle) Image         { return (*NRGBA)((*raster)(p).part(r, 4)) }
func (p *NRGBA) Opaque() bool                       { return isOpaque(p) }
func (p *NRGBA) Set(x, y int, c color.Color) {
	p.SetNRGBA(x, y, color.NRGBAModel.Convert(c).(color.NRGBA))
}

// NewRGBA64 returns an image of the zero color.RGBA64.
func NewRGBA64(r Rectangle) *RGBA64 { return (*RGBA64)(newRaster(r, 8, "RGBA64")) }

func (p *RGBA64) ColorModel() color.Model            { return color.RGBA64Model }
func (p *RGBA64) Bounds() Rectangle                  { return p.Rect }
func (p *RGBA64) At(x, y int) color.Color            { return p.RGBA64At(x, y) }
func (p *RGBA64) RGBA64At(x, y int) color.RGBA64     { return (*raster)(p).getRGBA64(x, y) }
func (p *RGBA64) SetRGBA64(x, y int, c color.RGBA64) { (*raster)(p).setRGBA64(x, y, c) }
func (p *RGBA64) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 8) }
func (p *RGBA64) SubImage(r Rectangle) Image         { return (*RGBA64)((*raster)(p).part(r, 8)) }
func (p *RGBA64) Opaque() bool                       { return isOpaque(p) }
func (p *RGBA64) Set(x, y int, c color.Color) {
	p.SetRGBA64(x, y, color.RGBA64Model.Convert(c).(color.RGBA64))
}

// NewNRGBA64 returns an image of the zero color.NRGBA64.
func NewNRGBA64(r Rectangle) *NRGBA64 { return (*NRGBA64)(newRaster(r, 8, "NRGBA64")) }

func (p *NRGBA64) ColorModel() color.Model        { return color.NRGBA64Model }
func (p *NRGBA64) Bounds() Rectangle              { return p.Rect }
func (p *NRGBA64) At(x, y int) color.Color        { return p.NRGBA64At(x, y) }
func (p *NRGBA64) RGBA64At(x, y int) color.RGBA64 { return toRGBA64(p.NRGBA64At(x, y)) }
func (p *NRGBA64) NRGBA64At(x, y int) color.NRGBA64 {
	return color.NRGBA64((*raster)(p).getRGBA64(x, y))
}
func (p *NRGBA64) SetNRGBA64(x, y int, c color.NRGBA64) {
	(*raster)(p).setRGBA64(x, y, color.RGBA64(c))
}
func (p *NRGBA64) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *NRGBA64) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 8) }
func (p *NRGBA64) SubImage(r Rectangle) Image         { return (*NRGBA64)((*raster)(p).part(r, 8)) }
func (p *NRGBA64) Opaque() bool                       { return isOpaque(p) }
func (p *NRGBA64) Set(x, y int, c color.Color) {
	p.SetNRGBA64(x, y, color.NRGBA64Model.Convert(c).(color.NRGBA64))
}

// NewGray returns an image of the zero color.Gray.
func NewGray(r Rectangle) *Gray { return (*Gray)(newRaster(r, 1, "Gray")) }

func (p *Gray) ColorModel() color.Model            { return color.GrayModel }
func (p *Gray) Bounds() Rectangle                  { return p.Rect }
func (p *Gray) At(x, y int) color.Color            { return p.GrayAt(x, y) }
func (p *Gray) RGBA64At(x, y int) color.RGBA64     { return toRGBA64(p.GrayAt(x, y)) }
func (p *Gray) GrayAt(x, y int) color.Gray         { return color.Gray{(*raster)(p).get(x, y, 1)[0]} }
func (p *Gray) SetGray(x, y int, c color.Gray)     { (*raster)(p).set(x, y, c.Y) }
func (p *Gray) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *Gray) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 1) }
func (p *Gray) SubImage(r Rectangle) Image         { return (*Gray)((*raster)(p).part(r, 1)) }
func (p *Gray) Opaque() bool                       { return isOpaque(p) }
func (p *Gray) Set(x, y int, c color.Color)        { p.SetGray(x, y, color.GrayModel.Convert(c).(color.Gray)) }

// NewGray16 returns an image of the zero color.Gray16.
func NewGray16(r Rectangle) *Gray16 { return (*Gray16)(newRaster(r, 2, "Gray16")) }

func (p *Gray16) ColorModel() color.Model            { return color.Gray16Model }
func (p *Gray16) Bounds() Rectangle                  { return p.Rect }
func (p *Gray16) At(x, y int) color.Color            { return p.Gray16At(x, y) }
func (p *Gray16) RGBA64At(x, y int) color.RGBA64     { return toRGBA64(p.Gray16At(x, y)) }
func (p *Gray16) Gray16At(x, y int) color.Gray16     { return color.Gray16{(*raster)(p).get16(x, y)} }
func (p *Gray16) SetGray16(x, y int, c color.Gray16) { (*raster)(p).set16(x, y, c.Y) }
func (p *Gray16) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *Gray16) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 2) }
func (p *Gray16) SubImage(r Rectangle) Image         { return (*Gray16)((*raster)(p).part(r, 2)) }
func (p *Gray16) Opaque() bool                       { return isOpaque(p) }
func (p *Gray16) Set(x, y int, c color.Color) {
	p.SetGray16(x, y, color.Gray16Model.Convert(c).(color.Gray16))
}

// NewAlpha returns an image of the zero color.Alpha.
func NewAlpha(r Rectangle) *Alpha { return (*Alpha)(newRaster(r, 1, "Alpha")) }

func (p *Alpha) ColorModel() color.Model            { return color.AlphaModel }
func (p *Alpha) Bounds() Rectangle                  { return p.Rect }
func (p *Alpha) At(x, y int) color.Color            { return p.AlphaAt(x, y) }
func (p *Alpha) RGBA64At(x, y int) color.RGBA64     { return toRGBA64(p.AlphaAt(x, y)) }
func (p *Alpha) AlphaAt(x, y int) color.Alpha       { return color.Alpha{(*raster)(p).get(x, y, 1)[0]} }
func (p *Alpha) SetAlpha(x, y int, c color.Alpha)   { (*raster)(p).set(x, y, c.A) }
func (p *Alpha) SetRGBA64(x, y int, c color.RGBA64) { p.Set(x, y, c) }
func (p *Alpha) PixOffset(x, y int) int             { return (*raster)(p).offset(x, y, 1) }
func (p *Alpha) SubImage(r Rectangle) Image         { return (*Alpha)((*raster)(p).part(r, 1)) }
func (p *Alpha) Opaque() bool                       { return isOpaque(p) }
func (p *Alpha) Set(x, y int, c color.Color) {
	p.SetAlpha(x, y, color.AlphaModel.Convert(c).(color.Alpha))
}

// NewAlpha16 returns an image of the zero color.Alpha16.
func NewAlpha16(r Rectangle) *Alpha16 { return (*Alpha16)(newRaster(r, 2, "Alpha16")) }

func (p *Alpha16) ColorModel() color.Model              { return color.Alpha16Model }
func (p *Alpha16) Bounds() Rectangle                    { return p.Rect }
func (p *Alpha16) At(x, y int) color.Color              { return p.Alpha16At(x, y) }
func (p *Alpha16) RGBA64At(x, y int) color.RGBA64       { return toRGBA64(p.Alpha16At(x, y)) }
func (p *Alpha16) Alpha16At(x, y int) color.Alpha16     { return color.Alpha16{(*raster)(p).get16(x, y)} }
func (p *Alpha16) SetAlpha16(x, y int, c color.Alpha16) { (*raster)(p).set16(x, y, c.A) }
func (p *Alpha16) SetRGBA64(x, y int, c color.RGBA64)   { p.Set(x, y, c) }
func (p *Alpha16) PixOffset(x, y int) int               { return (*raster)(p).offset(x, y, 2) }
func (p *Alpha16) SubImage(r Rectangle) Image           { return (*Alpha16)((*raster)(p).part(r, 2)) }
func (p *Alpha16) Opaque() bool                         { return isOpaque(p) }
func (p *Alpha16) Set(x, y int, c color.Color) {
	p.SetAlpha16(x, y, color.Alpha16Model.Convert(c).(color.Alpha16))
}
