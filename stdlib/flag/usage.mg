package flag

import (
	"fmt"
	"reflect"
	"strings"
)

// UnquoteUsage returns a name for the flag's value, and its usage. The name is the first word of the
// usage that is in back quotes, which are removed, or else comes from the flag's type.
func UnquoteUsage(flag *Flag) (name string, usage string) {
	if parts := strings.SplitN(flag.Usage, "`", 3); len(parts) == 3 {
		return parts[1], strings.Join(parts, "")
	}
	if isBoolean(flag.Value) {
		return "", flag.Usage
	}
	switch flag.Value.(type) {
	case *intValue, *int64Value:
		name = "int"
	case *uintValue, *uint64Value:
		name = "uint"
	case *float64Value:
		name = "float"
	case *stringValue:
		name = "string"
	case *durationValue:
		name = "duration"
	default:
		name = "value"
	}
	return name, flag.Usage
}

func (f *FlagSet) printUsage() {
	if f.name == "" {
		fmt.Fprintln(f.Output(), "Usage:")
	} else {
		fmt.Fprintf(f.Output(), "Usage of %s:\n", f.name)
	}
	f.PrintDefaults()
}

// PrintDefaults prints each flag with its usage, and its default unless that is the zero value.
func (f *FlagSet) PrintDefaults() {
	const indent = "\n    \t"
	var failures string
	f.VisitAll(func(flag *Flag) {
		name, usage := UnquoteUsage(flag)
		text := strings.TrimSuffix("  -"+flag.Name+" "+name, " ")
		if len(text) <= len("  -x") {
			text += "\t"
		} else {
			text += indent
		}
		text += strings.ReplaceAll(usage, "\n", indent)

		_, isString := flag.Value.(*stringValue)
		switch zero, failure := zeroText(flag); {
		case failure != "":
			failures += failure
		case flag.DefValue != zero && isString:
			text += fmt.Sprintf(" (default %q)", flag.DefValue)
		case flag.DefValue != zero:
			text += " (default " + flag.DefValue + ")"
		}
		fmt.Fprintln(f.Output(), text)
	})
	if failures != "" {
		fmt.Fprint(f.Output(), "\n", failures)
	}
}

// zeroText returns how a zero value of the flag's type prints.
func zeroText(flag *Flag) (text, failure string) {
	t := reflect.TypeOf(flag.Value)
	zero := reflect.Zero(t)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		zero = reflect.New(t)
	}
	defer func() {
		if reason := recover(); reason != nil {
			failure = fmt.Sprintf("panic calling String method on zero %v for flag %s: %v\n", t, flag.Name, reason)
		}
	}()
	return zero.Interface().(Value).String(), ""
}
