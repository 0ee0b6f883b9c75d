// errors.As takes any assignable type, and a Swapper of a slice too short to swap still checks its indices.
package main

import (
	"errors"
	"fmt"
	"io"
	"reflect"
)

type wrapper struct{ error }

func main() {
	var unnamed struct{ error }
	var named wrapper
	var other struct {
		error
		extra int
	}
	fmt.Println(errors.As(wrapper{io.EOF}, &unnamed), errors.As(unnamed, &named), errors.As(named, &other), named)

	defer func() { fmt.Println(recover()) }()
	reflect.Swapper([]int{1})(0, 1)
}
