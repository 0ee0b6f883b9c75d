// Declarations of constants, types, functions and methods have rules of their own.
package main

import "unsafe"

var init int  // ERROR "cannot declare init - must be func"
const main = 1 // ERROR "cannot declare main - must be func"

func init[T any]() {} // ERROR "must have no type parameters"
func init(n int)   {} // ERROR "must have no arguments and no return values"

func external() // ERROR "missing function body"

const extra = 1, 2    // ERROR "extra init expr"
const one, two = 1    // ERROR "missing init expr"
const slice []int = 0 // ERROR "invalid constant type"
const call = len(f()) // ERROR "is not constant"

const (
	small byte = 255 + iota
	large      // ERROR "overflows"
)

var counter = iota // ERROR "cannot use iota outside constant declaration"

func f() [2]int { return [2]int{} }

func early(a ...int, b int) {} // ERROR "can only use \.\.\. with final parameter"
func both(a, b ...int)      {} // ERROR "can only use \.\.\. with final parameter"
func own(x own)             {} // ERROR "own.* is not a type"

type point struct{ x int }
type pointer *point
type stringer interface{ String() string }
type set[K comparable] map[K]bool
type ints = set[int]
type same[K comparable] = set[K]

func (point) x()      {} // ERROR "field and method with the same name x"
func (pointer) m()    {} // ERROR "pointer or interface type"
func (stringer) m()   {} // ERROR "pointer or interface type"
func (**point) m()    {} // ERROR "invalid receiver type"
func ([]point) m()    {} // ERROR "invalid receiver type"
func (error) m()      {} // ERROR "non-local type"
func (ints) m()       {} // ERROR "instantiated type"
func (same[K]) n()    {} // ERROR "generic alias type"
func (set) o()        {} // ERROR "without instantiation"
func (set[K, V]) p()  {} // ERROR "receiver declares 2 type parameters"
func (set[[]K]) q()   {} // ERROR "must be an identifier"
func (point[T]) r()   {} // ERROR "point is not a generic type"
func (p point) s(p int) {} // ERROR "p redeclared"

type embeds[T any] struct {
	pointer        // ERROR "cannot be a pointer"
	*stringer      // ERROR "cannot be a pointer to an interface"
	unsafe.Pointer // ERROR "cannot be unsafe.Pointer"
	T              // ERROR "type parameter"
	point
	*point // ERROR "point redeclared"
}

type methods interface {
	m()
	m() // ERROR "duplicate method m"
	_() // ERROR "non-blank name"
}

type overlapping interface {
	String() int
	stringer // ERROR "duplicate method String"
}

var (
	_ [...]int         // ERROR "invalid use of \[\.\.\.\] array"
	_ [1.5]int         // ERROR "must be integer"
	_ [-1]int          // ERROR "invalid array length"
	_ map[func()]int   // ERROR "invalid map key type"
	_ = unsafe         // ERROR "use of package unsafe not in selector"
)
