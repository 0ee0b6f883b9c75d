// These mistakes are left to the checker, so that they do not hide the others in their file.
package main

type plain struct{}
type generic[P any] = plain
type instance = generic[int]

func (instance) method() {} // ERROR "cannot define new methods on generic alias type generic\[int\]"

func main() {
	var s []int
	_ = s[1::3]              // ERROR "middle index required in 3-index slice"
	_ = s[1:2:]              // ERROR "final index required in 3-index slice"
	defer (main())           // ERROR "expression in defer must not be parenthesized"
	for a, b, c := range s { // ERROR "at most two iteration variables"
	}
}
