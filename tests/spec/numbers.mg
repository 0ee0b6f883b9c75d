// Constants, arithmetic operators and numeric conversions at their edges.
// also: O0
package main

import (
	"fmt"
	"math"
	"unsafe"
)

//go:noinline
func id[T any](x T) T { return x }

const (
	a0, b0 = iota, 1 << iota
	_, _
	a2, b2
	text = "x"
	again
	size   = unsafe.Sizeof([iota]int32{})
	double = len([2 * iota]bool{})
)

const huge = 1 << 200

type Celsius float32

func constants() {
	fmt.Println(a0, b0, a2, b2, again, size, double, huge>>198, huge/(huge>>3), float64(huge))
	fmt.Printf("%T %T %T %T %T\n", 'a'+1, 1+'a'*1.0, 1<<3.0, 1.0<<3, 2+0i)
	fmt.Println(7/2, 7/2.0, -7/2, -7%3, -7>>1, ^5, ^uint8(5), 5&^-2, 0.1+0.2 == 0.3, id(0.1)+0.2 == 0.3)
	fmt.Println(float32(0.1) == 0.1, float64(float32(0.1)), float32(16777217), float32(1+0x1p-24+0x1p-60))
	fmt.Println(1/id(-0.0), int(1e18), uint64(1<<64-1), 0x1p-1074, 1e-400*1e400, float64(1e-400))
	fmt.Println(real(3), imag('a'), complex(1, 2)*complex(3, 4), (1+2i)/(3-4i), len("世界"), min(1, 2.5, 'a'), max("a", "b"))
	var unused *[4]int
	var grid [][5]int
	const length = len(unused) + cap(grid[9])
	fmt.Println(length, Celsius(1)/3, string(rune(0x110000)), "abc"[1], "abc"[1:])
}

func shifts() {
	s := id(uint(33))
	var i = 1 << s
	var j int32 = 1 << s
	var k = uint64(1 << s)
	var m int = 1.0 << s
	var n = 1.0<<s == j
	var w int64 = 1.0 << 33
	fmt.Println(i, j, k, m, n, w, 1<<s == 2<<s, []int{7, 8}[1.0<<(s-33)], len(make([]int, 1.0<<(s-31))))
	for _, count := range []uint64{0, 7, 8, 32, 63, 64, 256, 1 << 32, 1 << 63} {
		fmt.Println(id(int8(-127))<<count, id(int8(-128))>>count, id(uint8(255))>>count, id(int32(-5))>>count, id(uint(3))<<count)
	}
	fmt.Println(id(int64(1))<<id(uint8(200)), id(uint8(1))<<id(int64(257)), id(-1)>>1000, id(1)<<id(int8(62)))
}

func integers() {
	fmt.Println(id(int8(-128))/id(int8(-1)), id(int16(-32768))%id(int16(-1)), id(int32(math.MinInt32))/-1)
	fmt.Println(id(math.MinInt64)/id(-1), id(math.MinInt64)%id(-1), -id(math.MinInt64), id(-7)/4, id(-7)%4, id(7)%-4)
	x := id(math.MaxInt64)
	fmt.Println(x+1 > x, x*2/2, id(uint8(200))+100, -id(uint16(1)), id(uint64(1<<63))/3, id(uint32(1<<31)) > 1)
	steps := 0
	for i := int8(120); i > 0; i++ {
		steps++
	}
	fmt.Println(steps, uint32(int8(id(uint16(0x10f0)))), int64(uint32(id(-1))), uint64(id(int8(-1))), uintptr(id(int32(-2))))
}

func floats() {
	zero := id(0.0)
	nan, inf := zero/zero, 1/zero
	fmt.Println(-zero, 0-zero, -zero+0, zero*-1, nan == nan, nan != nan, !(nan < 1), nan >= 1, inf-inf, inf*0)
	fmt.Println(min(zero, -zero), max(-zero, zero), min(nan, -inf), max(inf, nan), max(float32(1), float32(nan)))
	fmt.Println(id(0.1)*id(10.0)-1, id(1e16)+1-1e16, id(float32(16777216))+1, id(1.0)/3*3, id(5e-324)/2)
	fmt.Println(int(id(-2.9)), uint8(id(255.9)), uint64(id(1.8e19)), uint32(id(float32(4e9))), int64(id(-0x1p63)))
	fmt.Println(float64(id(uint64(1<<64-1))), float32(id(uint64(1<<63+1<<39+1))), float32(id(1<<53+1<<29+1)), float32(id(1e300)))
	f := id(float32(0.5))
	f++
	fmt.Println(f, Celsius(f)/7)

	c := id(complex(3, 4))
	c++
	fmt.Println(c, -c, c*c, c/id(2i), c/id(0i), id(0i)/id(0i), complex(inf, 1)/c, c/complex(inf, inf), complex(inf, 0)*c)
	small := complex64(id(complex(1.0/3, 1e20)))
	fmt.Println(small, small*complex64(c), small/small, real(small), small == small, complex(nan, 0) == complex(nan, 0))
}

func main() {
	constants()
	shifts()
	integers()
	floats()
}
