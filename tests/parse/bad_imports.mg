// An error among the imports does not hide those after it.
package main

import 42  // ERROR "unexpected literal 42"
import 'a' // ERROR "unexpected literal 'a'"

var x // ERROR "expected type"
