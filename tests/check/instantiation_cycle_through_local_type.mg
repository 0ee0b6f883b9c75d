// A type declared in a generic function is a new one in each instance.
package main

func wrap[T any]() { // ERROR "instantiation cycle"
	type local struct{}
	wrap[local]()
}

func main() {}
