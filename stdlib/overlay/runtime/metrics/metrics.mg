package metrics

// mgo supports no metric, which Read says with KindBad.

func All() []Description { return nil }

func Read(samples []Sample) {
	for i := range samples {
		samples[i].Value = Value{}
	}
}
