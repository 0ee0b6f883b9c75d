package slog

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A style is how a handler writes lines, with what WithAttrs and WithGroup have added.
type style struct {
	json    bool
	options HandlerOptions
	preset  []byte // The text of those attributes.
	groups  []string
	opened  int // How many of the groups begin in preset.
}

func (s style) withGroup(name string) style {
	if name != "" {
		s.groups = append(slices.Clip(s.groups), name)
	}
	return s
}

func (s style) withAttrs(attrs []Attr) style {
	l := line{style: &s}
	l.body(attrs)
	s.preset, s.opened = l.text, l.opened
	return s
}

// A line is the text of one event. A group is opened only when its first attribute is written, so
// that empty ones do not show.
type line struct {
	style    *style
	text     []byte
	separate bool // The next key needs a comma or a space before it.
	groups   []string
	opened   int
}

func (s *style) format(r Record) []byte {
	l := line{style: s, text: make([]byte, 0, 256)}
	l.writeIfJSON("{")
	if !r.Time.IsZero() {
		l.attr(Time(TimeKey, r.Time))
	}
	l.attr(Any(LevelKey, r.Level))
	if s.options.AddSource && r.PC != 0 {
		l.attr(Any(SourceKey, r.Source()))
	}
	l.attr(String(MessageKey, r.Message))
	l.body(r.attrs)
	l.writeIfJSON(strings.Repeat("}", l.opened+1))
	return append(l.text, '\n')
}

func (l *line) writeIfJSON(s string) {
	if l.style.json {
		l.text = append(l.text, s...)
	}
}

func (l *line) beginItem() {
	if l.separate && l.style.json {
		l.text = append(l.text, ',')
	} else if l.separate {
		l.text = append(l.text, ' ')
	}
	l.separate = true
}

// body writes the style's attributes, and then these.
func (l *line) body(attrs []Attr) {
	if len(l.style.preset) > 0 {
		l.beginItem()
		l.text = append(l.text, l.style.preset...)
	}
	l.groups, l.opened = slices.Clip(l.style.groups), l.style.opened
	for _, a := range attrs {
		l.attr(a)
	}
}

func (l *line) attr(a Attr) {
	a.Value = a.Value.Resolve()
	if replace := l.style.options.ReplaceAttr; replace != nil && a.Value.kind != KindGroup {
		a = replace(l.groups, a)
		a.Value = a.Value.Resolve()
	}
	switch source, isSource := a.Value.value.(*Source); {
	case a.Key == "" && a.Value.value == nil, isSource && (source == nil || *source == Source{}):
	case isSource && l.style.json:
		parts := []Attr{String("function", source.Function), String("file", source.File), Int("line", source.Line)}
		l.group(a.Key, slices.DeleteFunc(parts, func(a Attr) bool { return reflect.ValueOf(a.Value.value).IsZero() }))
	case isSource:
		l.key(a.Key)
		l.string(source.File + ":" + strconv.Itoa(source.Line))
	case a.Value.kind == KindGroup:
		l.group(a.Key, a.Value.Group())
	default:
		l.key(a.Key)
		l.value(a.Value)
	}
}

func (l *line) group(name string, attrs []Attr) {
	outer := l.groups
	if name != "" {
		l.groups = append(outer, name)
	}
	for _, a := range attrs {
		l.attr(a)
	}
	if l.groups = outer; l.opened > len(outer) {
		l.opened--
		l.writeIfJSON("}")
	}
}

func (l *line) key(key string) {
	l.beginItem()
	if !l.style.json {
		l.string(strings.Join(append(slices.Clip(l.groups), key), "."))
		l.text = append(l.text, '=')
		return
	}
	for ; l.opened < len(l.groups); l.opened++ {
		l.string(l.groups[l.opened])
		l.text = append(l.text, ":{"...)
	}
	l.string(key)
	l.text = append(l.text, ':')
}

func (l *line) string(s string) {
	needsQuotes := func(r rune) bool {
		return r == ' ' || r == '=' || r == '"' || r == utf8.RuneError || !unicode.IsPrint(r) && r != 0x7f
	}
	switch {
	case l.style.json:
		l.encode(s)
	case s == "" || strings.ContainsFunc(s, needsQuotes):
		l.text = strconv.AppendQuote(l.text, s)
	default:
		l.text = append(l.text, s...)
	}
}

func (l *line) value(v Value) {
	defer func() {
		if cause := recover(); cause == nil {
			return
		} else if pointer := reflect.ValueOf(v.value); pointer.Kind() == reflect.Pointer && pointer.IsNil() {
			l.string("<nil>")
		} else {
			l.string(fmt.Sprint("!PANIC: ", cause))
		}
	}()
	if !l.style.json {
		l.textValue(v.value)
		return
	}
	_, encodesItself := v.value.(json.Marshaler)
	if err, ok := v.value.(error); ok && !encodesItself {
		l.string(err.Error())
	} else {
		l.encode(v.value)
	}
}

func (l *line) encode(value any) {
	out := bytes.NewBuffer(l.text)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		l.string("!ERROR:" + err.Error())
	} else {
		l.text = out.Bytes()[:out.Len()-1]
	}
}

func (l *line) textValue(value any) {
	switch value := value.(type) {
	case string:
		l.string(value)
	case time.Time:
		l.text = value.AppendFormat(l.text, "2006-01-02T15:04:05.000Z07:00")
	case encoding.TextMarshaler:
		if text, err := value.MarshalText(); err != nil {
			l.string("!ERROR:" + err.Error())
		} else {
			l.string(string(text))
		}
	default:
		if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
			l.text = strconv.AppendQuote(l.text, string(v.Bytes()))
		} else {
			l.string(fmt.Sprintf("%+v", value))
		}
	}
}
