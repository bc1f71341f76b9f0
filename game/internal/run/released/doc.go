// Package released holds only tests. They verify, play, resume and review what the
// binaries of past releases recorded and saved, with one folder of testdata for each
// ruleset. The files carry their own maps, tuning and inputs, so nothing here depends
// on the built-in maps, the default tuning or the bots.
package released
