// A type that does not implement an interface is told which method is at fault, and why.
package main

type closer interface{ Close() }

type left struct{}
type right struct{}

func (left) Close()  {}
func (right) Close() {}

type both struct {
	left
	right
}
type lower struct{}
type field struct{ Close func() }
type byPointer struct{}
type named *byPointer

func (lower) close()      {}
func (*byPointer) Close() {}

func check[T closer](c closer, p *T, n named) {
	c = both{}          // ERROR "ambiguous selector both.Close"
	c = lower{}         // ERROR "missing method Close"
	c = field{}         // ERROR "field.Close is a field, not a method"
	c = byPointer{}     // ERROR "method Close has pointer receiver"
	c = &c              // ERROR "pointer to interface, not interface"
	c = p               // ERROR "pointer to type parameter"
	c = n               // ERROR "missing method Close"
	both{}.Close()      // ERROR "ambiguous selector"
	n.Close()           // ERROR "n.Close undefined"
	_ = byPointer.Close // ERROR "needs pointer receiver"
	_ = field.Close     // ERROR "field.Close"
}

func main() {}
