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
	_ = x.1             // ERROR "unexpected literal .1"
	_ = (<-<-chan int)(c)  // ERROR "unexpected <-, expected chan"
	_ = (<-chan<- int)(c) // ERROR "unexpected int, expected chan"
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
	switch x {
	case 1:
		label: // ERROR "missing statement after label"
	case 2:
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

type embeds struct {
	(int)   // ERROR "cannot parenthesize embedded type"
	*(bool) // ERROR "cannot parenthesize embedded type"
}
