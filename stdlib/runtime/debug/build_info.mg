package debug

// BuildInfo says how a program was built.
type BuildInfo struct {
	GoVersion string
	Path      string
	Main      Module
	Deps      []*Module
	Settings  []BuildSetting
}

// Module is a module that went into a build.
type Module struct {
	Path    string
	Version string
	Sum     string
	Replace *Module
}

// BuildSetting is an option that affected a build.
type BuildSetting struct {
	Key, Value string
}

// ReadBuildInfo reports false, as it does for any program that does not record how it was built.
func ReadBuildInfo() (info *BuildInfo, ok bool) { return nil, false }
