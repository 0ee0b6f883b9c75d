// A name that Go's library has and mgo's lacks is reported as just that.
package main

import "runtime"

var _ = runtime.SetCgoTraceback // ERROR "runtime.SetCgoTraceback is in Go's library, but not in mgo's"
var _ = runtime.NoSuchThing     // ERROR "undefined: runtime.NoSuchThing"

func main() {}
