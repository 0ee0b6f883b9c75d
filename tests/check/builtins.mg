// Each built-in function checks its own arguments.
package main

import "unsafe"

type inner struct{ n int }
type outer struct{ *inner }

func two() (int, []int) { return 0, nil }
func one() int          { return 1 }

const _ = len([1]uintptr{unsafe.Sizeof(one())}) // ERROR "not constant"

func plain(int)         {}
func many(int, ...int)  {}

func check(i int, f float32, s []int, m map[string]int, o outer) {
	_ = append(i, 1)           // ERROR "argument must be a slice"
	_ = append(s, "a")         // ERROR "cannot use \"a\""
	_ = append(s, 1, s...)     // ERROR "too many arguments"
	_ = len()                  // ERROR "not enough arguments for len\(\)"
	_ = len(s, s)              // ERROR "too many arguments for len\(s, s\)"
	_ = len(s...)              // ERROR "\.\.\."
	_ = cap(m)                 // ERROR "for built-in cap"
	clear(i)                   // ERROR "cannot clear"
	close(s)                   // ERROR "cannot close non-channel"
	copy(s, "abc")             // ERROR "different element types"
	delete(s, 1)               // ERROR "is not a map"
	delete(m, 1)               // ERROR "cannot use 1"
	_ = complex(i, i)          // ERROR "expected floating-point"
	_ = complex(f, float64(f)) // ERROR "mismatched types"
	_ = real(f)                // ERROR "expected complex type"
	_ = min(s, s)              // ERROR "cannot be ordered"
	_ = max(i, f)              // ERROR "mismatched types"
	_ = make(int)              // ERROR "cannot make int"
	_ = make([]int)            // ERROR "expects 2 or 3 arguments"
	_ = make([]int, 2, 1)      // ERROR "length and capacity swapped"
	_ = make([]int, -1)        // ERROR "must not be negative"
	_ = make([]int, f)         // ERROR "must be integer"
	_ = new(nil)               // ERROR "use of untyped nil"
	_ = unsafe.Offsetof(i)     // ERROR "not a selector expression"
	_ = unsafe.Offsetof(o.n)   // ERROR "embedded via a pointer"
	_ = unsafe.Slice(i, 1)     // ERROR "not a pointer"
	plain(s...)                // ERROR "non-variadic plain"
	many(two()...)             // ERROR "two"
	defer len(s)               // ERROR "defer discards result"
	go int(f)                  // ERROR "not conversion"
	defer plain                // ERROR "must be function call"
}

func main() {}
