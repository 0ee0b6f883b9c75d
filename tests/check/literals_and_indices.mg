// Composite literals, indices and slices.
package main

type base struct{ id int }
type point struct {
	base
	x, y int
}

func array() [3]int { return [3]int{} }

func check(n int, s []int, text string, a [3]int) {
	_ = point{x: 1, 2}                      // ERROR "mixture of field:value and value"
	_ = point{x: 1, x: 2}                   // ERROR "duplicate field name x"
	_ = point{1: 1}                         // ERROR "invalid field name 1"
	_ = point{id: 1}                        // ERROR "unknown field id"
	_ = base{1, 2}                          // ERROR "too many values"
	_ = point{base: {1}}                    // ERROR "missing type in composite literal"
	_ = int{}                               // ERROR "invalid composite literal type int"
	_ = []int{{}}                           // ERROR "invalid composite literal element type int"
	_ = []int{n: 1}                         // ERROR "index n must be integer constant"
	_ = []int{1: 1, 0: 0, 2}                // ERROR "duplicate index 1"
	_ = map[int]int{1}                      // ERROR "missing key in map literal"
	_ = map[any]int{1: 0, 1.0: 0, 2 - 1: 0} // ERROR "duplicate key 1"
	_ = n[0]                                // ERROR "cannot index n"
	_ = s[n, n]                             // ERROR "more than one index"
	_ = s["a"]                              // ERROR "cannot convert \"a\""
	_ = "abc"[3]                            // ERROR "index 3 out of bounds \[0:3\]"
	_ = n[:]                                // ERROR "cannot slice n"
	_ = array()[:]                          // ERROR "unaddressable"
	_ = text[0:1:2]                         // ERROR "3-index slice of string"
	_ = s[2:1]                              // ERROR "invalid slice indices: 1 < 2"
	_ = a[:4]                               // ERROR "out of bounds"
}

func main() {}
