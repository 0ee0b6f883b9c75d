// Values are named after the source's variables and fields, and blocks after its statements.
// RUN: %mgo build --emit=llvm -o - %s | FileCheck %s
package p

type account struct{ id, balance int }

// CHECK-LABEL: define {{.*}}@p.total({{.*}} %accounts.ptr, i64 %accounts.len, i64 %accounts.cap, i64 %floor)
func total(accounts []account, floor int) int {
	// CHECK: %sum.var = alloca i64
	sum := 0
	// CHECK: {{^}}search:
search:
	// CHECK: {{^}}for.test:
	// CHECK: {{^}}for.body:
	for i := 0; i < len(accounts); i++ {
		// CHECK: {{^}}panicBounds:
		// CHECK: %balance = getelementptr
		// CHECK: {{^}}if.then:
		if accounts[i].balance < floor {
			break search
		}
		sum++
	}
	// CHECK: {{^}}for.done:
	return sum
}
