// A comment.
module "example.com/m/v2"

go 1.26.0

toolchain go1.26.1

godebug (
	panicnil=1
)

require example.com/a v1.2.3-pre.1+meta // indirect

require (
	example.com/b v0.0.0-20200101000000-0123456789ab
	`example.com/c` v2.0.0+incompatible
)

exclude example.com/a v1.0.0

replace (
	example.com/a => ../a
	example.com/b v0.1.0 => example.com/d v0.2.0
)

retract [v2.0.0, v2.0.5]

tool example.com/m/v2/cmd

ignore ./node_modules
