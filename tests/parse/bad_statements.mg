// Each broken statement gets one error, and parsing goes on with the next.
package main

func brackets() {
	println(1, 2 // ERROR "unexpected newline in argument list; possibly missing comma or \)"
	println(1))  // ERROR "unexpected \) at end of statement"
	_ = []int{
		1 // ERROR "unexpected newline in composite literal; possibly missing comma or }"
	}
	_ = (1 + 2 // ERROR "unexpected newline, expected \)"
	run(func() { x = }) // ERROR "unexpected }, expected expression"
	_ = s[1::3]         // ERROR "middle index required in 3-index slice"
	_ = s[1:2:]         // ERROR "final index required in 3-index slice"
	_ = x.1             // ERROR "unexpected literal .1"
	_ = (<-<-chan int)(c)  // ERROR "unexpected <-, expected chan"
	_ = (<-chan<- int)(c) // ERROR "unexpected int, expected chan"
	defer (f())         // ERROR "expression in defer must not be parenthesized"
}

func headers() {
	if x = 1 { // ERROR "cannot use assignment x = 1 as value"
	}
	if x := 1 { // ERROR "cannot use x := 1 as value"
	}
	if x := 1; { // ERROR "missing condition in if statement"
	}
	if x > 1 // ERROR "unexpected newline, expected { after if clause"
	{
	}
	if var x = 1; x > 0 { // ERROR "var declaration not allowed"
	}
	if x {
	}
	else { // ERROR "unexpected keyword else; it must follow the }"
	}
	if x {
	} else return // ERROR "else must be followed by if or statement block"
	for i := 0; i < 3 { // ERROR "unexpected {, expected semicolon"
		println(i)
	}
	for ; ; i := 1 { // ERROR "cannot declare in post statement"
	}
	for a, b, c := range s { // ERROR "at most two iteration variables"
	}
	switch x {
		println() // ERROR "unexpected name println, expected case or default or }"
	case 1:
	}
	switch x {
	case 1:
		a, b // ERROR "expected := or = or comma"
	case 2: f() case 3: // ERROR "unexpected keyword case at end of statement"
	}
}

func main() {}
