package synctest

import "testing"

func Test(t *testing.T, f func(*testing.T)) {
	t.Helper()
	t.Fatal("mgo does not support testing/synctest")
}
