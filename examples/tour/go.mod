// Each file here is a program of its own. Being a module keeps ./examples/... from taking them for one package.
module tour

go 1.26
