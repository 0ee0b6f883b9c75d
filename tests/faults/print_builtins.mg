// print and println write the shortest digits that read back as each float.

// stderr: ^0\.1 0\.1 100000 1e\+06 0\.0001 1e-05 -0 1e\+23$
// stderr: ^1\.7976931348623157e\+308 5e-324 2\.2250738585072014e-308 9\.007199254740992e\+15$
// stderr: ^\+Inf -Inf NaN \(1\.5-2i\)$
// stderr: ^true -9223372036854775808 18446744073709551615 \[0/0\]0x0 \(0x0,0x0\) 0x0$
package main

import "math"

func main() {
	println(0.1, float32(0.1), 1e5, 1e6, 1e-4, 1e-5, math.Copysign(0, -1), 1e23)
	println(math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p53)
	println(math.Inf(1), math.Inf(-1), math.NaN(), 1.5-2i)
	println(true, math.MinInt64, uint64(math.MaxUint64), []int(nil), error(nil), (*int)(nil))
}
