package runtime

import (
	"internal/abi"
	"unsafe"
)

// crashing is set once a panic has run out of deferred calls.
var crashing int32

func mgo_set_crash_file(descriptor uintptr) uintptr

func setCrashFD(descriptor uintptr) uintptr { return mgo_set_crash_file(descriptor) }

// crash reports a panic that nothing recovered, after those that it interrupted.
//
//mgo:noreturn
func crash(p *panicRecord) {
	stepBeforeCrash(p.value)
	abi.AtomicSwap(&crashing, 1)
	report := describePanics(p) + describeSignal(p)
	mgo_begin_crash()
	mgo_write_error(report)
	mgo_die_panicking()
}

func describePanics(p *panicRecord) (report string) {
	defer func() {
		if v := recover(); v != nil {
			text, ok := v.(string)
			if !ok {
				text = "type " + abi.Unpack(v).Type.String
			}
			fatal("panic while printing panic value: " + text)
		}
	}()
	for repeated := false; p != nil; p = p.link {
		if p.goexit {
			continue
		}
		if p.link != nil && abi.Unpack(p.link.value) == abi.Unpack(p.value) && !p.link.goexit {
			repeated = true
			continue
		}
		line := "panic: " + indentLines(describeValue(p.value))
		if p.recovered && repeated {
			line += " [recovered, repanicked]"
		} else if p.recovered {
			line += " [recovered]"
		}
		if report != "" {
			report = "\t" + report
		}
		report, repeated = line+"\n"+report, false
	}
	return report
}

// indentLines keeps a message of several lines from being taken for a traceback.
func indentLines(s string) string {
	var text []byte
	for i := range len(s) {
		if text = append(text, s[i]); s[i] == '\n' {
			text = append(text, '\t')
		}
	}
	return string(text)
}

func describeValue(v any) string {
	switch v := v.(type) {
	case nil:
		return "nil"
	case error:
		return v.Error()
	case interface{ String() string }:
		return v.String()
	}
	e := abi.Unpack(v)
	text, ok := describeBasic(e.Type, e.Data)
	switch {
	case !ok:
		return "(" + e.Type.String + ") " + formatPointer(e.Data)
	case packageOf(e.Type) == "":
		return text
	case e.Type.Kind == abi.String:
		return e.Type.String + `("` + text + `")`
	case e.Type.Kind.IsComplex():
		return e.Type.String + text
	}
	return e.Type.String + "(" + text + ")"
}

func describeBasic(t *abi.Type, p unsafe.Pointer) (text string, ok bool) {
	switch {
	case t.Kind == abi.String:
		return *(*string)(p), true
	case t.Kind == abi.Bool:
		return formatBool(*(*bool)(p)), true
	case t.Kind.IsSigned():
		return formatInt(t.LoadInt(p)), true
	case t.Kind.IsUnsigned():
		return formatUint(t.LoadUint(p), 10), true
	case t.Kind.IsFloat():
		return formatFloat(t.LoadFloat(p), int(t.Size*8)), true
	case t.Kind.IsComplex():
		return formatComplex(t.LoadComplex(p), int(t.Size*8)), true
	}
	return "", false
}
