// What LLVM would leave in a hot loop is taken out.
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s
// RUN: %mgo build --emit=llvm -o - %s | FileCheck %s --check-prefix=LOWERED
package p

import "math"

type record struct {
	name   string
	fields [20]int
}

// CHECK-LABEL: define {{.*}}@p.total(
// CHECK-NOT:   {{memmove|mgo_move}}
// CHECK:       {{^}}}
func total(records []record) (sum int) {
	for _, r := range records {
		sum += r.fields[3] + len(r.name)
	}
	return sum
}

// CHECK-LABEL: define {{.*}}@p.root(
// CHECK-NOT:   @llvm.sqrt
// CHECK:       br i1
// CHECK-NOT:   {{^}}}
// CHECK:       call {{.*}}@llvm.sqrt
func root(x float64) float64 {
	if x < 0 {
		return -1
	}
	return math.Sqrt(x)
}

// A tail that is read at once is not empty, so its pointer needs no test of the capacity.
// CHECK-LABEL: define {{.*}}@p.second(
// CHECK-NOT:   select
// CHECK:       {{^}}}
func second(b []byte, i int) byte { return b[i:][1] }

// A search compares short keys with inline loads, where == on strings would call bcmp.
// LOWERED-LABEL: define {{.*}}@"equal:string"(
// LOWERED-NOT:   {{^}}}
// LOWERED:       call {{.*}}@runtime.equalKeys(
// CHECK-LABEL: define {{.*}}@"runtime.mapLookup[string,int]"(
// CHECK-NOT:   @{{"equal:|"hash:|runtime.hashBytes|runtime.equalKeys}}
// CHECK:       {{^}}}
func lookUp(m map[string]int, key string) int { return m[key] }
