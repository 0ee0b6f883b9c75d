package binary

import (
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
)

// A value has a fixed size if it is a bool, a sized number, or an array or struct of such values.
// The functions here take one of those, a slice of them, or a pointer to either. Blank fields are
// written as zeros and skipped on reading.

var errShortBuffer = errors.New("buffer too small")

// Size returns the number of bytes that Write would write for v, or -1 if it would fail.
func Size(v any) int {
	value := reflect.Indirect(reflect.ValueOf(v))
	switch value.Kind() {
	case reflect.Invalid:
		return -1
	case reflect.Slice:
		return sizeOfMany(value.Type().Elem(), value.Len())
	}
	return sizeOf(value.Type())
}

func sizeOfMany(t reflect.Type, count int) int {
	if size := sizeOf(t); size >= 0 {
		return size * count
	}
	return -1
}

func sizeOf(t reflect.Type) int {
	switch kind := t.Kind(); {
	case kind == reflect.Array:
		return sizeOfMany(t.Elem(), t.Len())
	case kind == reflect.Struct:
		total := 0
		for i := range t.NumField() {
			size := sizeOf(t.Field(i).Type)
			if size < 0 {
				return -1
			}
			total += size
		}
		return total
	case kind > reflect.Complex128 || kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr:
		return -1
	}
	return int(t.Size())
}

func typeName(v any) string {
	if v == nil {
		return "nil"
	}
	return reflect.TypeOf(v).String()
}

// Write writes data to w.
func Write(w io.Writer, order ByteOrder, data any) error {
	encoded, err := appendValue(nil, order, data, "Write")
	if err == nil {
		_, err = w.Write(encoded)
	}
	return err
}

// Append appends data to buf.
func Append(buf []byte, order ByteOrder, data any) ([]byte, error) {
	return appendValue(buf, order, data, "Append")
}

// Encode writes data at the start of buf, and returns its size.
func Encode(buf []byte, order ByteOrder, data any) (int, error) {
	if Size(data) > len(buf) {
		return 0, errShortBuffer
	}
	encoded, err := appendValue(buf[:0], order, data, "Encode")
	return len(encoded), err
}

func appendValue(buf []byte, order ByteOrder, data any, function string) ([]byte, error) {
	size := Size(data)
	if size < 0 {
		return nil, errors.New("binary." + function + ": some values are not fixed-sized in type " + typeName(data))
	}
	buf = slices.Grow(buf, size)[:len(buf)+size]
	c := codec{order, buf[len(buf)-size:], true}
	c.value(reflect.Indirect(reflect.ValueOf(data)))
	return buf, nil
}

// Read reads from r into data, which must be a pointer or a slice. The error is io.EOF only if
// there was no byte at all.
func Read(r io.Reader, order ByteOrder, data any) error {
	size, err := destinationSize(data, "Read")
	if err != nil {
		return err
	}
	buf := make([]byte, size)
	if _, err = io.ReadFull(r, buf); err == nil {
		_, err = Decode(buf, order, data)
	}
	return err
}

// Decode reads from the start of buf into data, and returns its size.
func Decode(buf []byte, order ByteOrder, data any) (int, error) {
	size, err := destinationSize(data, "Decode")
	if err != nil {
		return 0, err
	}
	if size > len(buf) {
		return 0, errShortBuffer
	}
	c := codec{order, buf, false}
	c.value(reflect.Indirect(reflect.ValueOf(data)))
	return size, nil
}

func destinationSize(data any, function string) (int, error) {
	size, kind := Size(data), reflect.ValueOf(data).Kind()
	if size < 0 || kind != reflect.Pointer && kind != reflect.Slice {
		return 0, errors.New("binary." + function + ": invalid type " + typeName(data))
	}
	return size, nil
}

// A codec walks a value, and copies it to or from the bytes that are left.
type codec struct {
	order    ByteOrder
	rest     []byte
	encoding bool
}

func (c *codec) take(n int) []byte {
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *codec) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 && c.encoding:
		copy(c.take(v.Len()), v.Bytes())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		copy(v.Bytes(), c.take(v.Len()))
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			c.value(v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() || v.Type().Field(i).Name != "_" {
				c.value(field)
			} else if padding := c.take(sizeOf(field.Type())); c.encoding {
				clear(padding)
			}
		}
	case c.encoding:
		c.encodeScalar(v, int(v.Type().Size()))
	default:
		c.decodeScalar(v, int(v.Type().Size()))
	}
}

func (c *codec) encodeScalar(v reflect.Value, size int) {
	switch {
	case v.CanInt():
		c.put(uint64(v.Int()), size)
	case v.CanUint():
		c.put(v.Uint(), size)
	case v.CanFloat():
		c.putFloat(v.Float(), size)
	case v.CanComplex():
		c.putFloat(real(v.Complex()), size/2)
		c.putFloat(imag(v.Complex()), size/2)
	case v.Bool():
		c.put(1, 1)
	default:
		c.put(0, 1)
	}
}

func (c *codec) decodeScalar(v reflect.Value, size int) {
	switch {
	case v.CanInt():
		v.SetInt(int64(c.get(size)))
	case v.CanUint():
		v.SetUint(c.get(size))
	case v.CanFloat():
		v.SetFloat(c.getFloat(size))
	case v.CanComplex():
		v.SetComplex(complex(c.getFloat(size/2), c.getFloat(size/2)))
	default:
		v.SetBool(c.get(1) != 0)
	}
}

func (c *codec) put(x uint64, size int) {
	switch b := c.take(size); size {
	case 1:
		b[0] = byte(x)
	case 2:
		c.order.PutUint16(b, uint16(x))
	case 4:
		c.order.PutUint32(b, uint32(x))
	default:
		c.order.PutUint64(b, x)
	}
}

func (c *codec) get(size int) uint64 {
	switch b := c.take(size); size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(c.order.Uint16(b))
	case 4:
		return uint64(c.order.Uint32(b))
	default:
		return c.order.Uint64(b)
	}
}

func (c *codec) putFloat(f float64, size int) {
	if size == 4 {
		c.put(uint64(math.Float32bits(float32(f))), 4)
	} else {
		c.put(math.Float64bits(f), 8)
	}
}

func (c *codec) getFloat(size int) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(c.get(4))))
	}
	return math.Float64frombits(c.get(8))
}
