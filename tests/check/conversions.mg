// Conversions that the language does not have.
package main

type reader interface{ read() }

func check(f float64, b []byte, a any, p *int) {
	_ = int8(300)      // ERROR "constant 300 overflows int8"
	_ = int(1.5)       // ERROR "cannot convert 1.5"
	_ = float32(1e100) // ERROR "cannot convert 1e100"
	_ = string(f)      // ERROR "cannot convert f"
	_ = complex128(f)  // ERROR "cannot convert f"
	_ = [2]int(b)      // ERROR "cannot convert b"
	_ = (*uint)(p)     // ERROR "cannot convert p"
	_ = int(a)         // ERROR "need type assertion"
	_ = reader(f)      // ERROR "missing method read"
	_ = int(nil)       // ERROR "cannot convert nil"
	_ = int()          // ERROR "missing argument in conversion to int"
	_ = int(1, 2)      // ERROR "too many arguments in conversion to int"
	_ = string(b...)   // ERROR "invalid use of \.\.\. in conversion"
}

func main() {}
