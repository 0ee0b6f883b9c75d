// What would make a C compiler take the address of something in its frame.
package p

type large struct {
	numbers [40]float64
	name    string
}

//go:noinline
func fill(l *large, n int) { l.numbers[n] = 1 }

//go:noinline
func byValue(l large) large {
	l.name += "!"
	return l
}

//go:noinline
func many(a, b, c, d, e, f, g, h int) (int, int, int, int, int, string) { return a + b, c, d + e, f + g, h, "x" }

func Locals(n int, c chan large) (sum float64, lanes [4]int32) {
	var l large
	fill(&l, n)
	defer func() {
		if recover() != nil {
			sum = -1
		}
	}()
	select {
	case c <- byValue(l):
	case l = <-c:
	}
	for _, x := range l.numbers {
		sum += x
	}
	a, _, _, _, e, _ := many(n, n, n, n, n, n, n, n)
	lanes[a&3] = int32(e)
	return sum, lanes
}

// An element that is chosen at run time, from what could be a vector register.
func Lane(a, b [4]int32, i int) int32 {
	c := [4]int32{a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}
	c[(i+1)&3] = 7
	return c[i&3]
}

func Buffer(n int, text string) int {
	small := make([]byte, n)
	return copy(small, text) + int(small[n/2])
}
