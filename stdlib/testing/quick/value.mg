package quick

import (
	"math"
	"math/rand"
	"reflect"
	"unicode"
)

// maxSize bounds the length of a string, slice or map. What they hold gets less, so that recursive types end.
const maxSize = 50

// A Generator makes random values of its own type.
type Generator interface {
	Generate(rand *rand.Rand, size int) reflect.Value
}

// Value returns a random value of type t, whose struct fields must all be exported.
func Value(t reflect.Type, rand *rand.Rand) (value reflect.Value, ok bool) {
	value = reflect.New(t).Elem()
	if !fill(value, rand, maxSize) {
		return reflect.Value{}, false
	}
	return value, true
}

func randomFloat(r *rand.Rand, limit float64) float64 { return (2*r.Float64() - 1) * limit }

func floatLimit(bits int) float64 {
	if bits == 32 {
		return math.MaxFloat32
	}
	return math.MaxFloat64
}

func fill(v reflect.Value, r *rand.Rand, size int) bool {
	t := v.Type()
	if generator, ok := reflect.Zero(t).Interface().(Generator); ok {
		v.Set(generator.Generate(r, size))
		return true
	}
	switch {
	case t.Kind() == reflect.Bool:
		v.SetBool(r.Intn(2) == 0)
	case v.CanInt():
		v.SetInt(int64(r.Uint64()))
	case v.CanUint():
		v.SetUint(r.Uint64())
	case v.CanFloat():
		v.SetFloat(randomFloat(r, floatLimit(t.Bits())))
	case v.CanComplex():
		limit := floatLimit(t.Bits() / 2)
		v.SetComplex(complex(randomFloat(r, limit), randomFloat(r, limit)))
	case t.Kind() == reflect.String:
		runes := make([]rune, r.Intn(maxSize))
		for i := range runes {
			runes[i] = r.Int31n(unicode.MaxRune)
		}
		v.SetString(string(runes))
	default:
		return fillComposite(v, r, size)
	}
	return true
}

func fillComposite(v reflect.Value, r *rand.Rand, size int) (ok bool) {
	t, length := v.Type(), r.Intn(size)
	ok = true
	switch t.Kind() {
	case reflect.Pointer:
		if length > 0 {
			v.Set(reflect.New(t.Elem()))
			ok = fill(v.Elem(), r, size)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, length, length))
		size -= length
		fallthrough
	case reflect.Array:
		for i := 0; ok && i < v.Len(); i++ {
			ok = fill(v.Index(i), r, size)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for i := 0; ok && i < length; i++ {
			key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			ok = fill(key, r, size-length) && fill(element, r, size-length)
			v.SetMapIndex(key, element)
		}
	case reflect.Struct:
		for i := 0; ok && i < t.NumField(); i++ {
			ok = fill(v.Field(i), r, max(size/t.NumField(), 1))
		}
	default:
		ok = false
	}
	return ok
}
