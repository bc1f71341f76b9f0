package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release and commit are set by the Makefile, through the linker.
var release, commit string

func version() string {
	return fmt.Sprintf("hypersomnia %s (commit %s, %s, %s/%s)",
		cmp.Or(release, "development"), cmp.Or(commit, stampedCommit(), "unknown"),
		runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// stampedCommit is what a plain "go build" in a checkout records.
func stampedCommit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
