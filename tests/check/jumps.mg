// Labels, and the statements that jump.
package main

func labels(n int) {
again:
	n++
again: // ERROR "label again already defined"
	n++
	for {
		continue again // ERROR "invalid continue label again"
	}
choice:
	switch {
	default:
		continue choice // ERROR "invalid continue label choice"
	}
	for {
		break choice // ERROR "invalid break label choice"
	}
	func() {
		goto choice // ERROR "label choice not defined"
	}()
	switch n {
	case 1:
		goto other // ERROR "jumps into block"
	case 2:
	other:
	}
}

func falls(n int, a any) {
	switch n {
	case 1:
		if n > 0 {
			fallthrough // ERROR "fallthrough statement out of place"
		}
	case 2:
		fallthrough // ERROR "cannot fallthrough final case in switch"
	}
	switch a.(type) {
	case int:
		fallthrough // ERROR "cannot fallthrough in type switch"
	default:
	}
}

func main() {}
