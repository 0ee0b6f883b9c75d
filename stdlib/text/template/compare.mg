package template

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
)

// Basic values of one class can be compared, whatever their types.
type class int

const (
	otherClass class = iota
	boolClass
	integerClass
	floatClass
	complexClass
	stringClass
)

var classNames = [...]string{"", "bool", "integer", "float", "complex", "string"}

func classOf(k reflect.Kind) class {
	switch {
	case k == reflect.Bool:
		return boolClass
	case reflect.Int <= k && k <= reflect.Uintptr:
		return integerClass
	case k == reflect.Float32 || k == reflect.Float64:
		return floatClass
	case k == reflect.Complex64 || k == reflect.Complex128:
		return complexClass
	case k == reflect.String:
		return stringClass
	}
	return otherClass
}

func incompatible(a, b reflect.Value) error {
	return fmt.Errorf("incompatible types for comparison: %s and %s", a.Type(), b.Type())
}

func order(a, b reflect.Value) (int, error) {
	a, b = unbox(a), unbox(b)
	switch first, second := classOf(a.Kind()), classOf(b.Kind()); {
	case first == otherClass || second == otherClass:
	case first != second:
		return 0, incompatible(a, b)
	case first == stringClass:
		return cmp.Compare(a.String(), b.String()), nil
	case first == floatClass:
		return cmp.Compare(a.Float(), b.Float()), nil
	case first == integerClass:
		signA, bitsA := splitInteger(a)
		signB, bitsB := splitInteger(b)
		return cmp.Or(cmp.Compare(signA, signB), cmp.Compare(bitsA, bitsB)), nil
	}
	return 0, errors.New("invalid type for comparison")
}

func splitInteger(v reflect.Value) (sign int64, bits uint64) {
	if v.CanUint() {
		return 0, v.Uint()
	}
	return v.Int() >> 63, uint64(v.Int())
}

func ordering(holds func(order int) bool) func(a, b reflect.Value) (bool, error) {
	return func(a, b reflect.Value) (bool, error) {
		order, err := order(a, b)
		if isNaN(a) || isNaN(b) {
			order = +1 // Neither less nor equal, and gt and ge are the opposites of le and lt.
		}
		return holds(order), err
	}
}

func equal(a, b reflect.Value) (bool, error) {
	isNil := func(v reflect.Value) bool { return !v.IsValid() || canBeNil(v.Kind()) && v.IsNil() }
	a, b = unbox(a), unbox(b)
	switch class := classOf(a.Kind()); {
	case !a.IsValid() || !b.IsValid():
		return isNil(a) == isNil(b), nil
	case class != classOf(b.Kind()):
		return false, incompatible(a, b)
	case class == boolClass:
		return a.Bool() == b.Bool(), nil
	case class == floatClass:
		return a.Float() == b.Float(), nil
	case class == complexClass:
		return a.Complex() == b.Complex(), nil
	case class != otherClass:
		order, err := order(a, b)
		return order == 0, err
	case a.Kind() != b.Kind():
		return false, fmt.Errorf("non-comparable types %s: %s, %s: %v", a, a.Type(), b.Type(), b)
	case isNil(a) || isNil(b):
		return isNil(a) == isNil(b), nil
	case !b.Type().Comparable():
		return false, fmt.Errorf("non-comparable type %s: %s", b, b.Type())
	}
	return a.Equal(b), nil
}

func equalsAny(v reflect.Value, candidates ...reflect.Value) (bool, error) {
	if len(candidates) == 0 {
		return false, errors.New("missing argument for comparison")
	}
	for _, candidate := range candidates {
		if same, err := equal(v, candidate); same || err != nil {
			return same, err
		}
	}
	return false, nil
}

func differs(a, b reflect.Value) (bool, error) {
	same, err := equal(a, b)
	return !same, err
}

func isNaN(v reflect.Value) bool { return unbox(v).CanFloat() && math.IsNaN(unbox(v).Float()) }
