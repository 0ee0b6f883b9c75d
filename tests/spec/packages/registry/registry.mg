// Package registry notes the order in which packages are initialised.
package registry

var Order []string

func Add(name string) int {
	Order = append(Order, name)
	return len(Order)
}
