// Each case of a switch in a loop gets its own copy of the way back, with the variables that change on that way.
// also: O0 stress
package main

import "fmt"

type cell struct {
	next  *cell
	value int
}

//go:noinline
func run(code []byte) (a, b, depth int) {
	var top *cell
	rest := code
	for pc := 0; pc < len(code); pc, a, b = pc+1, b, a {
		switch code[pc] {
		case '+':
			a += b + 1
		case '^':
			top = &cell{top, a}
			depth++
		case 'v':
			b, top = top.value, top.next
			depth--
		case '>':
			rest = rest[1:]
			a += int(rest[0])
		case 'j':
			pc++
		case '?':
			if a%2 == 0 {
				continue
			}
			fallthrough
		case '*':
			a *= 3
		case '.':
			return
		}
	}
	return a, b, -depth
}

func main() {
	for _, code := range []string{"", "++^>?^ j+v*", "+^+^+^vv?>>.+", "j", "??+?"} {
		fmt.Println(run([]byte(code)))
	}
	defer func() { fmt.Println(recover()) }()
	run([]byte("^vv"))
}
