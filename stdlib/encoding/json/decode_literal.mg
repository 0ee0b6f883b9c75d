package json

import (
	"encoding"
	"encoding/base64"
	"errors"
	"reflect"
	"strconv"
)

// literal stores a string, a number, a bool or null in v, which was reached from a variable of the declared type.
func (d *decoder) literal(token []byte, v reflect.Value, p, declared *plan) {
	switch first := token[0]; {
	case p.unmarshals == jsonMethod && v.CanInterface():
		d.stopOn(v.Addr().Interface().(Unmarshaler).UnmarshalJSON(token[:len(token):len(token)]))
	case first == 'n':
		if p.kind == reflect.Interface || p.kind == reflect.Map || p.kind == reflect.Pointer || p.kind == reflect.Slice {
			v.SetZero()
		}
	case p.unmarshals == textMethod && v.CanInterface():
		if first == '"' {
			d.stopOn(v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(unquote(token)))
		} else {
			d.noteMismatch(describeToken(first), declared.t, d.at)
		}
	case p.kind == reflect.Interface && v.NumMethod() == 0:
		if value := d.untypedLiteral(token); value != nil {
			v.Set(reflect.ValueOf(value))
		}
	case first == '"':
		d.string(token, v, p)
	case first == 't' || first == 'f':
		if p.kind == reflect.Bool {
			v.SetBool(first == 't')
		} else {
			d.noteMismatch("bool", p.t, d.at)
		}
	case p.isNumberText():
		v.SetString(string(token))
	case !isInteger(p.kind) && !v.CanFloat():
		d.noteMismatch("number", p.t, d.at)
	case !setNumber(v, view(token)):
		d.noteMismatch("number "+string(token), p.t, d.at)
	}
}

func (d *decoder) untypedLiteral(token []byte) any {
	switch token[0] {
	case 'n':
		return nil
	case 't', 'f':
		return token[0] == 't'
	case '"':
		return string(unquote(token))
	}
	if d.useNumber {
		return Number(token)
	}
	f, err := strconv.ParseFloat(view(token), 64)
	if err != nil {
		d.noteMismatch("number "+string(token), reflect.TypeFor[float64](), d.at+1)
		return nil
	}
	return f
}

func (d *decoder) string(token []byte, v reflect.Value, p *plan) {
	switch text := unquote(token); {
	case p.isNumberText() && !isNumber(view(text)):
		d.stopOn(errors.New("json: invalid number literal, trying to unmarshal " + strconv.Quote(view(token)) + " into Number"))
	case p.kind == reflect.String:
		v.SetString(string(text))
	case p.kind == reflect.Slice && p.elem.kind == reflect.Uint8:
		if decoded, err := base64.StdEncoding.AppendDecode([]byte{}, text); err != nil {
			d.note(err)
		} else {
			v.SetBytes(decoded)
		}
	default:
		d.noteMismatch("string", p.t, d.at)
	}
}

// setNumber reports whether v can hold the number, and if so stores it.
func setNumber(v reflect.Value, text string) (ok bool) {
	switch bits := v.Type().Bits(); {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, bits)
		if ok = err == nil; ok {
			v.SetInt(n)
		}
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, bits)
		if ok = err == nil; ok {
			v.SetUint(n)
		}
	default:
		f, err := strconv.ParseFloat(text, bits)
		if ok = err == nil; ok {
			v.SetFloat(f)
		}
	}
	return ok
}

// quoted decodes a field that has the "string" option.
func (d *decoder) quoted(v reflect.Value, declared *plan) {
	const misuse = "json: invalid use of ,string struct tag, trying to unmarshal "
	outer := d.skip()
	if outer[0] != '"' {
		d.note(errors.New(misuse + "unquoted value into " + declared.t.String()))
		return
	}
	token := unquote(outer)
	text := view(token)
	if text == "" {
		d.note(errors.New(misuse + `"" into ` + declared.t.String()))
		return
	}
	v, p := target(v, declared, text[0] == 'n')
	switch first := text[0]; {
	case p.unmarshals == jsonMethod, text == "null",
		first == '"' && text[len(text)-1] == '"' && Valid(token),
		(text == "true" || text == "false") && p.kind == reflect.Bool,
		(first == '-' || first-'0' < 10) && (isInteger(p.kind) || v.CanFloat() || p.isNumberText() && isNumber(text)):
		d.literal(token, v, p, declared)
	default:
		d.note(errors.New(misuse + strconv.Quote(text) + " into " + p.t.String()))
	}
}
