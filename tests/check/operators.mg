// Operators need operands that suit them, and constant results must fit.
package main

type withSlice struct{ s []int }

const typed int8 = 100

func check(i int, u uint, f float64, s string, p *int, a any, c chan<- int, w withSlice, fn func()) {
	_ = typed * 2           // ERROR "constant 200 of type int8\) overflows int8"
	_ = -uint(1)            // ERROR "overflows uint"
	_ = 1 << 600            // ERROR "overflow"
	_ = 1e999999999999      // ERROR "excessively large constant"
	_ = u + -1              // ERROR "overflows uint"
	_ = i + 0.5             // ERROR "truncated to int"
	_ = 1.0 / 0             // ERROR "division by zero"
	_ = 1.5 % 1             // ERROR "operator % not defined"
	_ = !i                  // ERROR "operator ! not defined"
	_ = -s                  // ERROR "operator - not defined"
	_ = *i                  // ERROR "cannot indirect"
	_ = &1                  // ERROR "cannot take address"
	_ = <-c                 // ERROR "cannot receive from send-only channel"
	_ = <-i                 // ERROR "cannot receive from non-channel"
	_ = f << 1              // ERROR "shifted operand f .* must be integer"
	_ = 1.0 << u            // ERROR "shifted operand 1.0 \(type float64\) must be integer"
	_ = f + 1<<u            // ERROR "shifted operand 1 \(type float64\) must be integer"
	_ = i << f              // ERROR "shift count f .* must be integer"
	const whole float64 = 2
	_ = 1 << whole
	_ = i << whole // ERROR "shift count whole .* must be integer"
	_ = i << -1             // ERROR "negative shift count"
	_ = 1 << 5000           // ERROR "invalid shift count"
	var _ int8 = 1<<u + 300 // ERROR "overflows"
	_ = p < p               // ERROR "operator < not defined"
	_ = nil == nil          // ERROR "operator == not defined"
	_ = i == nil            // ERROR "mismatched types int and untyped nil"
	_ = fn == fn            // ERROR "func can only be compared to nil"
	_ = w == w              // ERROR "struct containing \[\]int cannot be compared"
	_ = a == w              // ERROR "cannot be compared"
	s++                     // ERROR "non-numeric type string"
	s -= s                  // ERROR "operator - not defined"
	_ = int                 // ERROR "int \(type\) is not an expression"
	_ = len                 // ERROR "must be called"
	_ = a.(type)            // ERROR "outside type switch"
	i()                     // ERROR "int is not a function"
}

func main() {}
