package shapes

type Box struct {
	Width  int
	secret int
}

func (Box) hide() {}

type Sealed interface{ seal() }

func helper() {}

func Exported() {}
