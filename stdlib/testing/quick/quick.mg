// Package quick tests a function on many random arguments.
package quick

import (
	"flag"
	"fmt"
	"math/rand"
	"reflect"
	"strings"
	"time"
)

var defaultCount = flag.Int("quickchecks", 100, "how many times each check runs by default")

// Config adjusts a check. A nil one, or a zero field, means the default.
type Config struct {
	MaxCount      int                               // How many times to run.
	MaxCountScale float64                           // Or the default, times this.
	Rand          *rand.Rand                        // The source of randomness.
	Values        func([]reflect.Value, *rand.Rand) // Fills in the arguments, in place of Value.
}

// SetupError says that a check was asked for wrongly.
type SetupError string

func (s SetupError) Error() string { return string(s) }

// CheckError gives the arguments for which Check's function returned false.
type CheckError struct {
	Count int
	In    []any
}

func (s *CheckError) Error() string {
	return fmt.Sprintf("#%d: failed on input %s", s.Count, describe(s.In))
}

// CheckEqualError gives the arguments on which CheckEqual's functions differed, and their results.
type CheckEqualError struct {
	CheckError
	Out1 []any
	Out2 []any
}

func (s *CheckEqualError) Error() string {
	return fmt.Sprintf("%s. Output 1: %s. Output 2: %s", s.CheckError.Error(), describe(s.Out1), describe(s.Out2))
}

func describe(values []any) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, fmt.Sprintf("%#v", value))
	}
	return strings.Join(texts, ", ")
}

func interfaces(values []reflect.Value) []any {
	result := make([]any, len(values))
	for i, value := range values {
		result[i] = value.Interface()
	}
	return result
}

// Check looks for arguments that make f, which returns a bool, return false.
func Check(f any, config *Config) error {
	function := reflect.ValueOf(f)
	switch {
	case function.Kind() != reflect.Func:
		return SetupError("argument is not a function")
	case function.Type().NumOut() != 1:
		return SetupError("function does not return one value")
	case function.Type().Out(0).Kind() != reflect.Bool:
		return SetupError("function does not return a bool")
	}
	return config.repeat(function.Type(), func(count int, args []reflect.Value) error {
		if function.Call(args)[0].Bool() {
			return nil
		}
		return &CheckError{count, interfaces(args)}
	})
}

// CheckEqual looks for arguments on which f and g give different results.
func CheckEqual(f, g any, config *Config) error {
	first, second := reflect.ValueOf(f), reflect.ValueOf(g)
	switch {
	case first.Kind() != reflect.Func:
		return SetupError("f is not a function")
	case second.Kind() != reflect.Func:
		return SetupError("g is not a function")
	case first.Type() != second.Type():
		return SetupError("functions have different types")
	}
	return config.repeat(first.Type(), func(count int, args []reflect.Value) error {
		out1, out2 := interfaces(first.Call(args)), interfaces(second.Call(args))
		if reflect.DeepEqual(out1, out2) {
			return nil
		}
		return &CheckEqualError{CheckError{count, interfaces(args)}, out1, out2}
	})
}

func (c *Config) withDefaults() (result Config) {
	if c != nil {
		result = *c
	}
	if result.MaxCountScale == 0 {
		result.MaxCountScale = 1
	}
	if result.MaxCount == 0 {
		result.MaxCount = int(result.MaxCountScale * float64(*defaultCount))
	}
	if result.Rand == nil {
		result.Rand = rand.New(rand.NewSource(time.Now().UnixNano()))
	}
	return result
}

func (c *Config) repeat(signature reflect.Type, try func(count int, args []reflect.Value) error) error {
	config := c.withDefaults()
	args := make([]reflect.Value, signature.NumIn())
	for count := 1; count <= config.MaxCount; count++ {
		if config.Values != nil {
			config.Values(args, config.Rand)
		} else {
			for i := range args {
				var ok bool
				if args[i], ok = Value(signature.In(i), config.Rand); !ok {
					return SetupError(fmt.Sprintf("cannot create arbitrary value of type %s for argument %d", signature.In(i), i))
				}
			}
		}
		if err := try(count, args); err != nil {
			return err
		}
	}
	return nil
}
