//go:build mgo.explore

package testing

import "internal/abi"

// The goroutines that TestMain has started are not the test's to end.
func (m *M) before() {
	m.replaced_before()
	abi.StepWith(abi.StepBegin, 0)
}

func (c *common) Fail() {
	abi.StepWith(abi.StepFail, 0)
	c.replaced_Fail()
}
