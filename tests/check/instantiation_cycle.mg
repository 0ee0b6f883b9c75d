// Every instance is compiled, so a program must need finitely many.
package main

func nest[T any](n int) { // ERROR "instantiation cycle"
	if n > 0 {
		nest[*T](n - 1)
	}
}

func main() {}
