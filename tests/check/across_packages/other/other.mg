package other

func Unused() {}
